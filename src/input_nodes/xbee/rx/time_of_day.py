"""From the steady clock, on which the link runs, to the time of day that messages carry."""

from collections.abc import Callable

_NOISE_US = 1000


class TimeOfDay:
    """The two clocks part only when the time is set. Reading them anew would part a tie."""

    def __init__(self, steady_us: Callable[[], int], wall_us: Callable[[], int]) -> None:
        self._steady_us, self._wall_us = steady_us, wall_us
        self._offset_us = 0

    def at(self, moment_us: int) -> int:
        before_us, wall_us, after_us = self._steady_us(), self._wall_us(), self._steady_us()
        if not before_us - _NOISE_US <= wall_us - self._offset_us <= after_us + _NOISE_US:
            self._offset_us = wall_us - after_us
        return moment_us + self._offset_us
