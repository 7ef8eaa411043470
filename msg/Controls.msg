# Hands on a simulated control panel: the fields of Buttons and Axes together.
std_msgs/Header header  # when the source saw this state, by its own clock; 0 means on arrival
Source source
string[] pressed        # names of the buttons that are down
int16 stick_x -1        # counts, 0-4095; -1 leaves it alone
int16 stick_y -1        # counts, 0-4095; -1 leaves it alone
int16 dial -1           # counts, 0-4095; -1 leaves it alone
int16 dip -1            # bits, 0-255; -1 leaves it alone
string text             # characters typed since the last message
