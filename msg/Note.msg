# One note of a sound, for an audio node to synthesise.
float64 start     # seconds from the sound's beginning
float64 length    # seconds
float64 pitch     # hertz; for noise, the middle of its band
float64 slide_to  # hertz at the note's end; 0 holds the pitch
string wave       # sine, square, triangle, saw or noise
float64 volume    # 0-1
float64 attack    # seconds to reach that volume
float64 decay     # seconds in which it falls to 1/e; 0 holds it
