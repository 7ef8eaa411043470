"""One song being played."""

from collections.abc import Sequence
from typing import NamedTuple

from duocade_kit import PANELS, SECOND_US, Sound, Tick
from game_nodes.games.pump_it_up.chart import MIN_LINE_US, Chart
from game_nodes.games.pump_it_up.judges import Judge
from game_nodes.games.pump_it_up.lane import Lane
from game_nodes.games.pump_it_up.scroll import Scroll

LEAD_IN_US = 2 * SECOND_US
LANE_AND_PANEL = {
    f"p{lane + 1}_{name}": (lane, panel) for lane in (0, 1) for panel, name in enumerate(PANELS)
}

_LEAN_SHOWN_US = 500_000
_POSTED_AT_LEAST_EVERY_US = 400_000


class Posted(NamedTuple):
    """What stands between the lanes. The LCD is too slow to redraw this as it scrolls."""

    time_us: int
    scores: Sequence[int]  # for each seat
    combos: Sequence[int]  # for each lane
    leans: Sequence[int]


class Stage:
    def __init__(
        self,
        chart: Chart,
        music: Sound,
        *,
        mode: str,
        judge: Judge,
        offsets_us: Sequence[int],
        grace_us: int,
        start_us: int,
    ) -> None:
        self.chart, self.mode, self.judge = chart, mode, judge
        self.now_us = min(chart.rows[0].time_us, 0) - LEAD_IN_US  # the song's clock
        self.zero_us = start_us - self.now_us  # when that reads 0, on the rules' clock
        self.scroll = Scroll(chart, self.now_us)
        self._music: Sound | None = music

        # Which of the chart's lanes each side of the screen gets, and whose feet are on it.
        first, last = chart.lanes[0], chart.lanes[-1]
        self.sources = {"single": [first], "versus": [first, last], "double": [0, 1]}[mode]
        players = (0, 0) if mode == "double" else (0, 1)
        self.lanes = [
            Lane(self.scroll.steps(source), judge, offsets_us[player], grace_us)
            for source, player in zip(self.sources, players, strict=False)
        ]
        self.seats = [[lane] for lane in self.lanes] if mode == "versus" else [self.lanes]
        self.posted = self._post()

    @property
    def finished(self) -> bool:
        return self.now_us >= self.chart.end_us and all(lane.finished for lane in self.lanes)

    def step(self, tick: Tick) -> None:
        if self._music:
            tick.play(self._music, loop=False, began_us=self.zero_us)
            self._music = None
        self.now_us = now_us = tick.now_us - self.zero_us
        self.scroll.advance(now_us)
        for control, pressed, stamp_us in tick.events:
            if pressed and control in LANE_AND_PANEL:
                lane, panel = LANE_AND_PANEL[control]
                if lane < len(self.lanes):
                    self.lanes[lane].press(panel, min(stamp_us - self.zero_us, now_us))
        for each in self.lanes:
            each.settle(now_us)
        if self._may_post():
            self.posted = self._post()

    def scores(self) -> list[int]:
        """Give each seat's result in tenths of a percent: cut, not rounded, and never below 0."""
        return [
            max(sum(lane.points for lane in lanes), 0)
            * 1000
            // (self.judge.full * sum(len(lane.steps) for lane in lanes))
            for lanes in self.seats
        ]

    def _may_post(self) -> bool:
        age_us = self.now_us - self.posted.time_us
        if age_us < MIN_LINE_US:
            return False
        return age_us >= _POSTED_AT_LEAST_EVERY_US or self.scroll.is_resting(self.now_us)

    def _post(self) -> Posted:
        latest = [max(filter(None, lane.verdicts), default=None) for lane in self.lanes]
        leans = [v.lean if v and self.now_us - v.given_us < _LEAN_SHOWN_US else 0 for v in latest]
        return Posted(self.now_us, self.scores(), [lane.combo for lane in self.lanes], leans)
