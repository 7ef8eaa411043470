# One source's whole axis state, in 12-bit counts (0-4095); -1 for an axis that it lacks.
# Send it on every change and ten times a second.
std_msgs/Header header  # when the source saw this state, by its own clock; 0 means on arrival
Source source
int16 stick_x -1        # counts; 2048 at rest, larger is right
int16 stick_y -1        # counts; 2048 at rest, larger is up
int16 dial -1           # counts; larger is right
