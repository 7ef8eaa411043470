"""The saucer, which crosses between the score and the lives."""

from duocade_kit import Random, ticks

from .layout import FIELD_TOP, SAUCER_LANE

SAUCER_WIDTH = 13
TICKS_A_PIXEL = 3


class Saucer:
    def __init__(self, usual_seconds: int, random: Random) -> None:
        self._usual_wait, self._random = ticks(seconds=usual_seconds), random
        self.left = 0
        self.leave()

    def leave(self) -> None:
        self.heading = 0  # it is away
        self._wait = self._random.between(self._usual_wait // 2, self._usual_wait * 3 // 2)

    def fly(self) -> None:
        self._wait -= 1
        if self._wait:
            return
        self._wait = TICKS_A_PIXEL
        ends = (SAUCER_LANE.start - SAUCER_WIDTH, SAUCER_LANE.stop)
        if not self.heading:
            self.left, self.heading = self._random.choice(((ends[0], 1), (ends[1], -1)))
        self.left += self.heading
        if self.left in ends:
            self.leave()

    def covers(self, x: int, y: int) -> bool:
        in_sight = y < FIELD_TOP and self.heading != 0 and x in SAUCER_LANE
        return in_sight and 0 <= x - self.left < SAUCER_WIDTH

    def facts(self) -> tuple[int, ...]:
        return (self.left, self.heading, self._wait)
