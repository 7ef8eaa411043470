# Four seven-segment digits.
std_msgs/Header header
string digits  # left to right, each 0-9 or a space for dark
