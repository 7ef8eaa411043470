"""Nodes that show the screens."""
