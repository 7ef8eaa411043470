"""A stick with four switches, one for each direction."""
