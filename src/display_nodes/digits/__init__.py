"""Four seven-segment digits behind one BCD decoder, lit in turn."""
