"""Nodes that turn hands on controls into input messages."""
