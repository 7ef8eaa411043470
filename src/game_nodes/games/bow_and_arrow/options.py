"""What a user can set."""

from duocade_kit import Choice, Flag, Number

STICK = Choice(
    "stick", "speed", "whether the stick sets the archer's speed or his position",
    choices=("speed", "position"),
)  # fmt: skip
DEAD_ZONE = Number(
    "dead_zone", 250, "counts either side of the stick's centre that do nothing", low=0, high=1500
)
LEVELS = Number("levels", 6, "levels to clear for a win", low=4, high=9)
LEVEL_POINTS = Number("level_points", 70, "points from one target to the next", low=5, high=100)
SPEED = Number("speed", 100, "pace of balloons, rocks and monsters, in percent", low=50, high=200)
ARROW_SPEED = Number("arrow_speed", 2, "pixels that an arrow flies in a tick", low=1, high=8)
REFILL_LIVES = Flag("refill_lives", True, "whether a new level refills lives as well as arrows")

ALL = (STICK, DEAD_ZONE, LEVELS, LEVEL_POINTS, SPEED, ARROW_SPEED, REFILL_LIVES)
