"""A dial that keys and sticks turn, and that the mouse sets outright."""

from duocade_kit import AXIS_CENTRE, AXIS_MAX

NUDGE = 34  # counts at the first touch: about a pixel of the graphic LCD
CREEP = 0.22  # of full speed, at which a key sets off, so that a tap is a fine adjustment
RAMP_US = 260_000  # to reach full speed
ECHO_US = 400_000  # by then the game has seen our last move, even over the radio


def latest(own: float | None, age_us: int, seen: int | None, at_rest: int) -> float:
    """Choose between where we left a control, that long ago, and where the game sees it."""
    if own is not None and (seen is None or age_us < ECHO_US):
        return own
    return at_rest if seen is None else seen


class Dial:
    def __init__(self, sweep_ms: int) -> None:
        self.position: float | None = None  # until it is first moved
        self._speed = AXIS_MAX / (sweep_ms * 1000)
        self._push = 0.0
        self._pushed_us = self._moved_us = 0

    @property
    def turning(self) -> bool:
        return bool(self._push)

    def set(self, position: float, now_us: int) -> None:
        self.position, self._moved_us = min(max(position, 0), AXIS_MAX), now_us

    def turn(self, push: float, now_us: int, seen: int | None) -> None:
        """Go on to now, and from now be pushed this hard, from -1 to 1.

        A turn starts from `seen`, the game's value if it is known: a bot may have moved the dial.
        """
        if self._push and self.position is not None:
            held_us = (now_us + self._moved_us) / 2 - self._pushed_us
            pace = self._speed * min(CREEP + (1 - CREEP) * held_us / RAMP_US, 1)
            self.set(self.position + self._push * pace * (now_us - self._moved_us), now_us)
        if push and push * self._push <= 0:
            origin = latest(self.position, now_us - self._moved_us, seen, AXIS_CENTRE)
            self.set(origin + NUDGE * push, now_us)
            self._pushed_us = now_us
        self._push = push
