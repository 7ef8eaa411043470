"""Games that are not ours: finding them, and living through their faults."""
