# The music, as state: a node that starts late joins in at the right place.
std_msgs/Header header  # the moment at which the position held
string name             # game/sound; empty for silence
Note[] notes
float64 length          # seconds after which a loop starts again; 0 for the end of the last note
string file             # a recording on the display board to play in place of the notes, or empty
float64 position        # seconds into the music; negative before it begins
bool loop               # whether it repeats
bool paused             # stops the music, and every effect and tone with it
