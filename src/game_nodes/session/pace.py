"""When a cabinet's ticks are due, and how well they keep time."""

from dataclasses import dataclass

from duocade_engine.match.journal.notes import CATCH_UP_TICKS
from duocade_kit import SECOND_US, TICKS_PER_SECOND, time_of


class Pace:
    """Counts how many ticks are due by a clock. Times are that clock's microseconds."""

    def __init__(self, now_us: int, done: int = 0, max_catch_up: int = CATCH_UP_TICKS) -> None:
        self._zero_us, self._max_catch_up = now_us - time_of(done), max_catch_up
        self.done = done
        self.dropped = 0  # ticks by which the game has fallen behind for good
        self._stall = range(0)  # the moments of the last stall that dropped ticks
        self._lost_us = 0  # in that stall

    def game_us(self, moment_us: int) -> int:
        """Convert a moment to the game's time since tick 0.

        A stall is squeezed into the ticks that were caught up. So a press that was made during it
        still comes after what the player had seen by then.
        """
        game_us, stall = moment_us - self._zero_us - time_of(self.dropped), self._stall
        if stall and moment_us < stall.stop:
            span_us = stall.stop - stall.start
            game_us += self._lost_us * min(stall.stop - moment_us, span_us) // span_us
        return game_us

    @property
    def due_us(self) -> int:
        """Return the moment from which `take` has another tick."""
        return self._zero_us + time_of(self.dropped) + time_of(self.done + 1) + 1

    def take(self, now_us: int, *, ahead_us: int = 0) -> int:
        """Return the number of ticks to run now, counting those due within `ahead_us`."""
        due = (self.game_us(now_us) + ahead_us) * TICKS_PER_SECOND // SECOND_US - self.done
        if due > self._max_catch_up:
            before_us = time_of(self.dropped)
            self.dropped += due - self._max_catch_up
            self._stall = range(self._zero_us + before_us + time_of(self.done), now_us)
            self._lost_us = time_of(self.dropped) - before_us
        due = min(max(due, 0), self._max_catch_up)
        self.done += due
        return due


@dataclass
class Timing:
    """How well the ticks kept time, over some stretch of play."""

    since_us: int  # by the steady clock
    ticks: int = 0
    late_us: int = 0  # the most by which a tick ran after it was due
    dropped: int = 0  # ticks
