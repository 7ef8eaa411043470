"""Watching a recorded match: speed, seeking and taking over."""
