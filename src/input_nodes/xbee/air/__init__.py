"""A pair of emulated radios, as a node."""
