"""The archer, and how the stick moves him."""

from duocade_kit import AXIS_CENTRE, AXIS_MAX, Setup

from .field import BOTTOM, PIXEL, TOP, Thing
from .options import DEAD_ZONE, STICK

WIDTH, HEIGHT = 5, 11  # his body: a monster may brush the bow
HAND = 4  # rows from his hat down to the arrow
NOCKED = 9  # the column of the head of an arrow on the string
HIGHEST, LOWEST = TOP, BOTTOM - HEIGHT
TOP_SPEED = PIXEL * 3 // 4


class Archer:
    def __init__(self, setup: Setup) -> None:
        self.by_position = setup.option(STICK) == "position"
        self.dead_zone = setup.option(DEAD_ZONE)
        self.y = (HIGHEST + LOWEST) // 2 * PIXEL

    @property
    def top(self) -> int:
        return (self.y + PIXEL // 2) // PIXEL

    def steer(self, stick: int) -> None:
        if self.by_position:
            self._place(stick)
        else:
            self._walk(stick - AXIS_CENTRE)

    def touches(self, thing: Thing) -> bool:
        return thing.touches(0, self.top, WIDTH, HEIGHT)

    def _walk(self, lean: int) -> None:
        past_dead_zone = max(abs(lean) - self.dead_zone, 0)
        speed = TOP_SPEED * past_dead_zone // (AXIS_MAX - AXIS_CENTRE - self.dead_zone)
        y = self.y - speed if lean > 0 else self.y + speed
        self.y = min(max(y, HIGHEST * PIXEL), LOWEST * PIXEL)

    def _place(self, stick: int) -> None:
        y = LOWEST * PIXEL - (LOWEST - HIGHEST) * PIXEL * stick // AXIS_MAX
        # Waiting for more than half a pixel keeps a reading on a boundary from shaking him.
        if abs(y - self.top * PIXEL) > PIXEL * 3 // 4:
            self.y = y
