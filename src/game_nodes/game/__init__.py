"""The game node: the one place where events get their ticks."""
