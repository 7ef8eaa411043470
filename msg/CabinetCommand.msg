# Something that a player asks of the cabinet, and that is no move in a match.
string action  # volume, name or click
int32 value    # for volume, the change in percent; for name, the seat; for click, the menu's row
string text    # for name, the player's name
