"""A chart: which panels to step on, and when."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from duocade_kit import PANELS, SECOND_US
from game_nodes.games.pump_it_up.checked import field, numbers, require

MAX_STEPS = 50_000
MAX_ROWS = 100_000
MAX_LENGTH_US = 3600 * SECOND_US
MIN_ROW_US = 1_000
MIN_LINE_US = 100_000  # the LCD scrolls no faster than this
REST = 20

_LANE = (1 << len(PANELS)) - 1


def panel_bit(lane: int, panel: str) -> int:
    """Give a panel's place in `Row.panels`. Lane 0 is player 1's."""
    return 1 << lane * len(PANELS) + PANELS.index(panel)


def panels_of(bits: int, lane: int) -> list[int]:
    """List one lane's panels by their place in `PANELS`."""
    return [panel for panel in range(len(PANELS)) if bits >> lane * len(PANELS) + panel & 1]


class Row(NamedTuple):
    """One move of the scroll. With no panels it is a blank line."""

    time_us: int  # from the music's beginning
    panels: int


@dataclass(frozen=True)
class Chart:
    rows: tuple[Row, ...]
    end_us: int
    notes: tuple[int, ...] = ()  # where it has a melody: for each row, semitones above C5 or REST

    def steps(self) -> Iterator[tuple[int, int, str]]:
        """Yield the time, lane and panel of each press that it requires."""
        for time_us, bits in self.rows:
            for lane in (0, 1):
                yield from ((time_us, lane, PANELS[panel]) for panel in panels_of(bits, lane))

    @property
    def lanes(self) -> list[int]:
        """List the lanes that have steps."""
        return [
            lane
            for lane in (0, 1)
            if any(row.panels >> lane * len(PANELS) & _LANE for row in self.rows)
        ]

    @cached_property
    def too_dense(self) -> bool:
        """Tell whether some steps must share a line, as the LCD cannot scroll between them."""
        times = (row.time_us for row in self.rows if row.panels)
        return any(later - earlier < MIN_LINE_US for earlier, later in pairwise(times))

    @cached_property
    def fingerprint(self) -> str:
        """Give eight hexadecimal digits that change when the chart does."""
        return hashlib.sha256(json.dumps(self.to_json()).encode()).hexdigest()[:8]

    def to_json(self) -> dict[str, Any]:
        """Write it as journals hold it. Recordings and score boards depend on this layout."""
        return {
            "first_us": self.rows[0].time_us,
            "gaps_us": [later.time_us - row.time_us for row, later in pairwise(self.rows)],
            "panels": [row.panels for row in self.rows],
            "notes": list(self.notes),
            "end_us": self.end_us,
        }

    @classmethod
    def from_json(cls, record: Any) -> "Chart":
        def column(name: str, low: int, high: int) -> list[int]:
            return numbers(field(record, name, list), repr(name), low=low, high=high, most=MAX_ROWS)

        first_us, end_us = field(record, "first_us", int), field(record, "end_us", int)
        times = list(accumulate(column("gaps_us", MIN_ROW_US, MAX_LENGTH_US), initial=first_us))
        panels = column("panels", 0, _LANE << len(PANELS) | _LANE)
        notes = column("notes", 0, REST)
        require(len(times) == len(panels) and len(notes) in (0, len(times)), "the chart's rows")
        require(0 < sum(bits.bit_count() for bits in panels) <= MAX_STEPS, "the chart's steps")
        require(first_us >= -MAX_LENGTH_US, "the chart's beginning")
        require(times[-1] + MIN_LINE_US <= end_us <= MAX_LENGTH_US, "the chart's end")
        return cls(tuple(map(Row, times, panels)), end_us, tuple(notes))
