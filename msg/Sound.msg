# A sound to play now. On audio/effect sounds overlap; on audio/tone each cuts off the last.
std_msgs/Header header
string name   # game/sound, such as "bow_and_arrow/burst"; a user's file of that name replaces the notes
Note[] notes
