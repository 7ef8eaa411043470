"""A chart laid out on the LCD's lines."""

from typing import NamedTuple

from game_nodes.games.pump_it_up.chart import MIN_LINE_US, Chart, panels_of

_SLOWEST_COUNT_IN_US = 600_000


class Step(NamedTuple):
    """One required press. Its line is on the target from `arrives_us` until `leaves_us`."""

    time_us: int
    panel: int
    arrives_us: int
    leaves_us: int


class Scroll:
    """Each row reaches the target at its own time, unless it must share the line before it."""

    def __init__(self, chart: Chart, from_us: int) -> None:
        self._rows = chart.rows
        times: list[int] = []
        panels: list[int] = []
        for time_us, bits in chart.rows:
            if times and time_us - times[-1] < MIN_LINE_US:
                panels[-1] |= bits
            else:
                times.append(time_us)
                panels.append(bits)
        times.append(chart.end_us)

        # Blank lines lead in at the song's own pace, so that the first step comes up on the beat.
        pace_us = min(times[1] - times[0], _SLOWEST_COUNT_IN_US)
        count_in = range(times[0] - pace_us, from_us - pace_us, -pace_us)[::-1]
        self._times = [*count_in, *times]
        self._panels = [0] * len(count_in) + panels + [0, 0, 0]
        self._line = 0

    def advance(self, now_us: int) -> None:
        while self._line + 1 < len(self._times) and self._times[self._line + 1] <= now_us:
            self._line += 1

    def visible(self) -> list[int]:
        """Give the panels of the target line and of the two below it."""
        return self._panels[self._line : self._line + 3]

    def is_resting(self, now_us: int) -> bool:
        """Tell whether it has been still for an LCD's frame, and will be for another."""
        moves = self._times[self._line : self._line + 2]
        return all(abs(now_us - move_us) >= MIN_LINE_US for move_us in moves)

    def steps(self, lane: int) -> list[Step]:
        steps, times, line = [], self._times, 0
        for time_us, bits in self._rows:
            while times[line + 1] <= time_us:
                line += 1
            steps += [Step(time_us, p, times[line], times[line + 1]) for p in panels_of(bits, lane)]
        return steps
