"""Pump It Up on the 20x4 text LCD."""
