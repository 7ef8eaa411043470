"""What all nodes share: the node base class, the main loop and the network settings."""
