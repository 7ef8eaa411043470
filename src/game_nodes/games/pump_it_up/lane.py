"""Five panels, the steps that they owe, and the verdicts so far."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from duocade_kit import PANELS
from game_nodes.games.pump_it_up.judges import REACH_US, Judge
from game_nodes.games.pump_it_up.scroll import Step


class Verdict(NamedTuple):
    given_us: int
    good: bool
    lean: int = 0  # -1 for a press that lost points by being early, and 1 by being late


class Lane:
    """Judges presses in the order of their stamps, once no earlier one can still arrive.

    All times are on the song's clock.
    """

    def __init__(self, steps: Sequence[Step], judge: Judge, offset_us: int, grace_us: int) -> None:
        self.steps, self.offset_us = steps, offset_us
        self.points = self.hits = self.misses = self.early = self.late = self.combo = 0
        self.verdicts: list[Verdict | None] = [None] * len(PANELS)  # each panel's latest

        self._judge, self._grace_us = judge, grace_us
        self._now_us = 0
        self._waiting: list[tuple[int, int]] = []  # presses: when, and which panel
        self._open = [deque(s for s in steps if s.panel == panel) for panel in range(len(PANELS))]
        self._next_close_us = self._find_next_close()

    @property
    def finished(self) -> bool:
        return self.hits + self.misses == len(self.steps)

    def press(self, panel: int, stamp_us: int) -> None:
        insort(self._waiting, (stamp_us - self.offset_us, panel))

    def settle(self, now_us: int) -> None:
        """Give every verdict whose grace has run out."""
        self._now_us = now_us
        certain_us = now_us - self._grace_us - self.offset_us
        while self._waiting and self._waiting[0][0] <= certain_us:
            time_us, panel = self._waiting.pop(0)
            self._miss_steps_before(time_us)
            self._judge_press(panel, time_us)
        self._miss_steps_before(certain_us)

    def _judge_press(self, panel: int, time_us: int) -> None:
        judge, steps = self._judge, self._open[panel]
        in_reach = takewhile(lambda step: judge.window(step)[0] <= time_us, steps)
        step = min(in_reach, key=lambda step: abs(time_us - step.time_us), default=None)
        if step:
            steps.remove(step)
            points = judge.points(time_us - step.time_us)
            lean = 0 if points == judge.full else -1 if time_us < step.time_us else 1
            self.hits += 1
            self.early += lean < 0
            self.late += lean > 0
            self._award(panel, points, lean)
        elif judge.wrong and self._is_near_a_step(time_us):
            self._award(panel, judge.wrong)

    def _is_near_a_step(self, time_us: int) -> bool:
        first = bisect_left(self.steps, time_us - REACH_US, key=lambda step: step.time_us)
        return first < len(self.steps) and self.steps[first].time_us <= time_us + REACH_US

    def _miss_steps_before(self, time_us: int) -> None:
        if self._next_close_us is None or time_us <= self._next_close_us:
            return
        for panel, steps in enumerate(self._open):
            while steps and self._judge.window(steps[0])[1] < time_us:
                steps.popleft()
                self.misses += 1
                self._award(panel, self._judge.miss)
        self._next_close_us = self._find_next_close()

    def _find_next_close(self) -> int | None:
        """Give the moment before which no step can be missed, to spare most ticks the search."""
        return min((self._judge.window(steps[0])[1] for steps in self._open if steps), default=None)

    def _award(self, panel: int, points: int, lean: int = 0) -> None:
        self.points += points
        self.combo = self.combo + 1 if points > 0 else 0
        self.verdicts[panel] = Verdict(self._now_us, points > 0, lean)
