"""The recorder's parameters."""

from duocade_kit import Flag, Text

FOLDER = Text(
    "folder",
    "",
    "the bag for the first match, and with -2, -3 for later ones; "
    "if empty, people's matches are kept with the user's data",
)
SCREENS = Flag("screens", False, "record the screens and sounds too")

PARAMETERS = (FOLDER, SCREENS)
