"""The script node's parameters."""

from duocade_kit import Text

FILE = Text("file", "", "the script to play")

PARAMETERS = (FILE,)
