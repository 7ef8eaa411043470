"""The kernel stamps edges on the monotonic clock, and messages carry the time of day."""

from duocade_engine.clocks import steady_us, wall_us


class Clocks:
    """Converts by one difference until the time of day is set, so that a tie stays a tie."""

    def __init__(self) -> None:
        self._ahead_us = 0

    def to_wall(self, at_us: int) -> int:
        return at_us + self._difference()

    def to_monotonic(self, stamp_us: int) -> int:
        return stamp_us - self._difference()

    def _difference(self) -> int:
        before, wall, after = steady_us(), wall_us(), steady_us()
        slack = 50
        if not wall - after - slack <= self._ahead_us <= wall - before + slack:
            self._ahead_us = wall - (before + after) // 2
        return self._ahead_us
