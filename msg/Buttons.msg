# One source's whole button state. Send it on every change and ten times a second:
# the buttons of a source that is silent for half a second are released.
std_msgs/Header header  # when the source saw this state, by its own clock; 0 means on arrival
Source source
string[] pressed        # names of the buttons that are down, such as "start" or "p1_a"
int16 dip -1            # the eight DIP switches as bits, 0-255; -1 if the source has none
string text             # characters typed since the last message
