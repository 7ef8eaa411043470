# Steer a replay.
string action    # pause (or resume), step, seek, skip, faster, slower or take_over
float64 seconds  # for seek, from the match's beginning; for skip, from here
