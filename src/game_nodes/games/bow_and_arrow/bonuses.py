"""The points that the option `bonuses` adds."""

from typing import NamedTuple

from duocade_kit import ticks

ARROW_POINTS, LIFE_POINTS = 10, 30
SPEED_POINTS = 200  # for a level that took no time, falling evenly to none
SLOWEST_TICKS = ticks(seconds=40)
HITS_TO_KEEP_ARROW = 2


class LevelBonus(NamedTuple):
    """The points for how a level was cleared."""

    arrows: int
    lives: int
    speed: int

    @classmethod
    def of(cls, arrows: int, lives: int, ticks_taken: int) -> "LevelBonus":
        speed = SPEED_POINTS * max(SLOWEST_TICKS - ticks_taken, 0) // SLOWEST_TICKS
        return cls(arrows * ARROW_POINTS, lives * LIFE_POINTS, speed)
