"""The cannon, and how the dial places it."""

from duocade_kit import AXIS_MAX

from .layout import CANNON_TOP, HEIGHT, WIDTH


class Cannon:
    def __init__(self, width: int, dial: int, noise: int) -> None:
        self.width = width
        self.reading = dial  # the dial, with its noise taken out
        self._noise = noise

    @property
    def left(self) -> int:
        """A steadied reading can stop short of either end by the noise, so the scale does too."""
        places = WIDTH - self.width + 1
        left = (self.reading - self._noise) * places // (AXIS_MAX + 1 - 2 * self._noise)
        return min(max(left, 0), places - 1)

    @property
    def muzzle(self) -> int:
        return self.left + self.width // 2

    def follow(self, dial: int) -> None:
        """Take a real turn at once, and let anything smaller first take up some slack.

        Averaging would steady it too, but would make it lag.
        """
        if abs(dial - self.reading) > 2 * self._noise:
            self.reading = dial
        else:
            self.reading = min(max(self.reading, dial - self._noise), dial + self._noise)

    def covers(self, x: int, y: int) -> bool:
        return in_cannon(self.width, x - self.muzzle, y)


def in_cannon(width: int, off_centre: int, y: int) -> bool:
    """Give the shape, a barrel on a turret on a hull, to hits and to the picture alike."""
    if not CANNON_TOP <= y < HEIGHT:
        return False
    half = width // 2
    return abs(off_centre) <= (0, 0, 1, half - 1, half, half, half - 1)[y - CANNON_TOP]
