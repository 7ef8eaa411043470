"""Pump It Up's options."""

from duocade_kit import Choice, ResourceName, Text

MODES = ("single", "versus", "double")

SONG = ResourceName(
    "song",
    "",
    "a song's name, or a .csv, .sm or .ssc file; skips the selection screen",
    prefix="songs/find/",
)
MODE = Choice(
    "mode",
    "auto",
    "who plays which lanes; auto is single, or double for a pump-double chart",
    choices=("auto", *MODES),
)
DIFFICULTY = Text(
    "difficulty", "", "a StepMania song's chart, such as Hard, 9 or Hard 9", longest=100
)
JUDGE = Choice(
    "judge",
    "classic",
    "classic counts a press while its step is on the target; timed grades it by the millisecond",
    choices=("classic", "timed"),
    for_players=True,
)

OPTIONS = (SONG, MODE, DIFFICULTY, JUDGE)
