"""The display board's end of the radio link."""
