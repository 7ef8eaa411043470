"""Pump It Up on the 64x64 matrix."""
