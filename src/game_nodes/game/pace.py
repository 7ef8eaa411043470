"""Keeps game ticks in step with a steady clock."""

from duocade_kit import SECOND_US, TICKS_PER_SECOND, ticks, time_of

MAX_CATCH_UP = ticks(ms=250)  # more than this at once would be a blur that costs lives


class Pace:
    """Times are microseconds by the steady clock."""

    def __init__(self, now_us: int, done: int = 0) -> None:
        self._zero_us = now_us - time_of(done)
        self.done = done
        self.dropped = 0  # ticks by which the game has fallen behind for good

    def game_us(self, moment_us: int) -> int:
        """Convert a moment to the game's time since tick 0."""
        return moment_us - self._zero_us - time_of(self.dropped)

    def take(self, now_us: int, *, ahead_us: int = 0) -> int:
        """Give the number of ticks to run now, counting those due within `ahead_us`."""
        due = (self.game_us(now_us) + ahead_us) * TICKS_PER_SECOND // SECOND_US - self.done
        self.dropped += max(due - MAX_CATCH_UP, 0)
        due = min(max(due, 0), MAX_CATCH_UP)
        self.done += due
        return due
