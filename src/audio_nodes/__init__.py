"""Nodes that play the sounds."""
