# The radio link as one end sees it. Sent when it comes up or goes down, and twice a second.
std_msgs/Header header
bool up             # the paired radio was heard within the last second
string reason       # why not, in a few words; empty while it is up
float32 loss        # share of the recent packets that were lost, 0-1
uint32 retries      # packets sent again since the node started
float32 round_trip  # seconds, lately; 0 where the protocol measures none
int16 rssi          # dBm of the last packet heard; 0 where unknown
