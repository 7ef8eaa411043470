"""What each level asks for, and what it sends."""

from dataclasses import dataclass

from duocade_kit import Setup

from .field import PIXEL
from .options import LEVEL_POINTS, LEVELS, SPEED

FIRST_WITH_ROCKS = 2
FIRST_WITH_MONSTERS = 3
FASTER_BY = 20  # percent of level 1's pace, at each level


@dataclass(frozen=True)
class Level:
    number: int
    target: int  # the score, counted from the start of the match, that clears it
    pace: int  # in percent

    @property
    def orderly(self) -> bool:
        return self.number == 1

    @property
    def has_rocks(self) -> bool:
        return self.number >= FIRST_WITH_ROCKS

    @property
    def has_monsters(self) -> bool:
        return self.number >= FIRST_WITH_MONSTERS

    def speed(self, pixels_a_second: int) -> int:
        """Give the distance a tick, at this level, of what goes that fast at a pace of 100."""
        return pixels_a_second * PIXEL * self.pace // (60 * 100)


def plan_levels(setup: Setup) -> list[Level]:
    points, speed = setup.option(LEVEL_POINTS), setup.option(SPEED)
    return [
        Level(done + 1, points * (done + 1), speed * (100 + FASTER_BY * done) // 100)
        for done in range(setup.option(LEVELS))
    ]
