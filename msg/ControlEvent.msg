# A control took a new value.
uint32 tick     # the tick that was given it
string control  # a control's name, or "link_lost" for a pause that the link caused
uint32 value    # 0 or 1, counts, bits, or a typed character's code point
int64 stamp_us  # microseconds since tick 0 at which its source saw it
