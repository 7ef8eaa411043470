# How a match ended.
string reason     # over, reset, menu, stopped or crashed
float64[] scores  # one a seat, in points or, in Pump It Up, percent
uint8 winner      # seat 1 or 2; 0 for none
