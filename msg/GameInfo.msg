# What the running game shows and listens to, for a window to lay itself out.
string game        # its name, such as "space_invaders"
string title       # its name for people
string[] displays  # of matrix, lcd, text, digits, colour_lamp and seat_lamps
string[] controls  # the controls that it uses
string[] captions  # what each of those controls does
