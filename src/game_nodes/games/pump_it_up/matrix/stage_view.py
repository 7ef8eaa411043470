"""The screen during a song."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from duocade_kit import (
    BLACK,
    CYAN,
    GREEN,
    LARGE,
    MAGENTA,
    PANELS,
    RED,
    WHITE,
    YELLOW,
    Canvas,
    Sprite,
    tick_at,
    time_of,
)
from game_nodes.games.pump_it_up.judges import TIMED
from game_nodes.games.pump_it_up.lane import Lane, Verdict
from game_nodes.games.pump_it_up.matrix.arrows import NARROW, WIDE
from game_nodes.games.pump_it_up.scroll import Step
from game_nodes.games.pump_it_up.stage import Stage
from game_nodes.games.pump_it_up.wording import COMBO_SHOWN_FROM, LEANS, is_counting_in, percent

TARGET_Y = 15
SEAT_COLOURS = (YELLOW, GREEN)
_WORD_Y, _COMBO_Y = 8, 38
_TARGET, _RAIL, _COMBO = 0x484858, 0x303050, 0x707070
_FLASH_US, _WORD_US = 100_000, 500_000
_MOST_ARROWS = 60  # in a lane. More would be on top of one another, and slow to draw


class Track(NamedTuple):
    """Where a lane is on the screen."""

    left: int
    arrows: Sequence[Sprite]

    @property
    def size(self) -> int:
        return self.arrows[0].width

    @property
    def middle(self) -> int:
        return self.x(2) + self.size // 2

    def x(self, panel: int) -> int:
        return self.left + panel * (self.size + 1)


TRACKS = {
    "single": (Track(2, WIDE),),
    "versus": (Track(0, NARROW), Track(35, NARROW)),
    "double": (Track(2, NARROW), Track(33, NARROW)),
}


def draw_stage(stage: Stage, matrix: Canvas) -> None:
    tracks = TRACKS[stage.mode]
    middles = [track.middle for track in tracks] if stage.mode == "versus" else [32]
    pace = _pace(stage, tracks[0].size)
    for track, lane in zip(tracks, stage.lanes, strict=True):
        if lane.combo >= COMBO_SHOWN_FROM:
            combo = str(min(lane.combo, 9999))
            matrix.text(track.middle, _COMBO_Y, combo, _COMBO, font=LARGE, align="centre")
        _draw_lane(matrix, stage, lane, track, pace)
    if stage.mode == "versus":
        matrix.fill(31, TARGET_Y, 2, matrix.height, _RAIL)

    matrix.fill(0, 0, matrix.width, TARGET_Y - 1, BLACK)
    for x, score, colour in zip(middles, stage.scores(), SEAT_COLOURS, strict=False):
        matrix.text(x, 0, percent(score), colour, align="centre")
    first_us = stage.chart.rows[0].time_us
    played = matrix.width * (stage.now_us - first_us) // (stage.chart.end_us - first_us)
    matrix.fill(0, 6, matrix.width, 1, _RAIL)
    matrix.fill(0, 6, played, 1, MAGENTA)
    if is_counting_in(stage, stage.now_us):
        matrix.text(32, _WORD_Y, "GET READY!", align="centre")
    for track, lane in zip(tracks, stage.lanes, strict=True):
        latest = max(filter(None, lane.verdicts), default=None, key=_newest_and_worst)
        if latest and stage.now_us - latest.given_us < _WORD_US:
            matrix.text(track.middle, _WORD_Y, *_judgement(stage, latest), align="centre")


def _pace(stage: Stage, size: int) -> int:
    """Give the ticks to a pixel: two where the arrows would still be apart, or else one."""
    rows = stage.chart.rows
    usual_gap_us = (rows[-1].time_us - rows[0].time_us) // max(len(x.steps) for x in stage.lanes)
    return 2 if usual_gap_us >= time_of(2 * (size + 3)) else 1


def _draw_lane(matrix: Canvas, stage: Stage, lane: Lane, track: Track, pace: int) -> None:
    for panel in range(len(PANELS)):
        matrix.sprite(track.x(panel), TARGET_Y, track.arrows[panel], _TARGET)
    for panel, verdict in enumerate(lane.verdicts):
        if verdict and stage.now_us - verdict.given_us < _FLASH_US:
            _draw_flash(matrix, track.x(panel), track.arrows[panel], good=verdict.good)
    # The nearest goes on top.
    for panel, y in reversed(list(_arrows(stage, lane, pace, matrix.height))):
        matrix.sprite(track.x(panel), y, track.arrows[panel])


def _arrows(stage: Stage, lane: Lane, pace: int, bottom: int) -> Iterator[tuple[int, int]]:
    """Yield the panel and height of each step in sight that has yet to be judged.

    With the timed judge an arrow passes over its target at the moment of a perfect press. With
    the classic one it gets there when a press begins to count, and waits for as long as one does.
    """
    timed = stage.judge is TIMED
    due_us: Callable[[Step], int] = attrgetter("time_us" if timed else "arrives_us")
    if lane.finished:
        return
    # Steps that fall together stay until the last of them is judged, as in the arcade.
    first = bisect_left(lane.steps, due_us(lane.steps[lane.hits + lane.misses]), key=due_us)
    # Counting in whole ticks keeps the scroll even. A timed step goes by its nearest.
    now = tick_at(stage.zero_us + stage.now_us)
    zero_us = stage.zero_us + lane.offset_us - (time_of(1) // 2 if timed else 0)
    for step in lane.steps[first : first + _MOST_ARROWS]:
        below = -((now - tick_at(zero_us + due_us(step))) // pace)
        if not timed:
            if stage.now_us >= step.leaves_us:
                continue
            below = max(below, 0)
        if TARGET_Y + below >= bottom:
            return
        yield step.panel, TARGET_Y + below


def _draw_flash(matrix: Canvas, x: int, arrow: Sprite, *, good: bool) -> None:
    if good:
        matrix.outline(x - 1, TARGET_Y - 1, arrow.width + 2, arrow.height + 2, CYAN)
    matrix.sprite(x, TARGET_Y, arrow, WHITE if good else 0x800080)


def _newest_and_worst(verdict: Verdict) -> tuple[int, bool]:
    return verdict.given_us, not verdict.good


def _judgement(stage: Stage, verdict: Verdict) -> tuple[str, int]:
    if verdict.lean:
        return LEANS[verdict.lean], GREEN if verdict.good else MAGENTA
    if not verdict.good:
        return "MISS", RED
    return "PERFECT" if stage.judge is TIMED else "GOOD", CYAN
