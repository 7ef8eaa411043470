# A character LCD of up to 20x4 cells.
std_msgs/Header header
string[] lines  # equally long; printable ASCII but for backslash and tilde, or U+2080-U+2087 for glyphs 0-7
uint8[] glyphs  # 8 rows for each of up to 8 custom glyphs, top first; bit 4 is the leftmost dot
