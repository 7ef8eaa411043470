# The big colour lamp, and each player's pair of lamps.
std_msgs/Header header
uint8 red      # strength, 0-3
uint8 green    # strength, 0-3
uint8 blue     # strength, 0-3
bool p1_green  # true is lit
bool p1_red    # true is lit
bool p2_green  # true is lit
bool p2_red    # true is lit
