"""The buttons and the DIP switches."""
