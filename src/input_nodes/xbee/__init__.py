"""Moved to input_nodes.links."""
