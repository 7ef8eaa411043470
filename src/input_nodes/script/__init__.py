"""A list of timed moves, in place of a player."""
