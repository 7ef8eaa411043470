"""From a chart's note data to the rows of the scroll."""

import re
from collections import Counter
from itertools import groupby, pairwise

from simfile.notes import NoteData

from duocade_kit import SECOND_US
from duocade_kit.errors import BadInput, quoted
from game_nodes.games.pump_it_up.chart import MIN_ROW_US, Chart, Row, panel_bit
from game_nodes.games.pump_it_up.songs.song import check_length
from game_nodes.games.pump_it_up.songs.stepmania.source import Source
from game_nodes.games.pump_it_up.songs.stepmania.timing import Timing

COLUMN_BITS = [panel_bit(lane, panel) for lane in (0, 1) for panel in ("dl", "ul", "c", "ur", "dr")]
TAIL_US = 3 * SECOND_US  # of music after the last step

# Taps, the heads of holds and rolls, and lifts are steps. Tails, mines, fakes, attacks and
# keysounds are not.
_STEPS, _OTHERS = "124L", "03MFAK"
_TO_TAPS = str.maketrans(_STEPS + _OTHERS, "1" * len(_STEPS) + "0" * len(_OTHERS))
_PULSE_US = (200_000, 600_000)


def count_steps(notes: str) -> int:
    return _without_keysounds(notes).upper().translate(_TO_TAPS).count("1")


def read_steps(source: Source, number: int, notes: str, width: int, timing: Timing) -> Chart | None:
    """Time a chart's steps, if it has any."""
    rows: list[Row] = []
    taps = NoteData(_taps(source, number, notes, width))
    with source.at(number):
        for beat, together in groupby(taps, key=lambda note: note.beat):
            seconds = timing.seconds(beat)
            if seconds is None:
                continue
            check_length(abs(seconds) + TAIL_US / SECOND_US)
            row = Row(round(seconds * SECOND_US), sum(COLUMN_BITS[n.column] for n in together))
            if rows and row.time_us - rows[-1].time_us < MIN_ROW_US:
                rows[-1] = rows[-1]._replace(panels=rows[-1].panels | row.panels)
            else:
                rows.append(row)
    return Chart(_with_blanks(rows), rows[-1].time_us + TAIL_US) if rows else None


def _without_keysounds(notes: str) -> str:
    return re.sub(r"\[\d+\]", "", notes)


def _taps(source: Source, number: int, notes: str, width: int) -> str:
    """Check each row, and drop the empty lines that `simfile` would take for rows."""
    measures = [measure.split() for measure in _without_keysounds(notes).split(",")]
    valid = re.compile(f"[{_STEPS}{_OTHERS}]{{{width}}}", re.IGNORECASE)
    for row in dict.fromkeys(row for measure in measures for row in measure):
        if not valid.fullmatch(row):
            whole_row = rf"(?<![^\s,:]){re.escape(row[:100])}(?![^\s,;])"
            with source.at(number, "#NOTES", rf"(?m){whole_row}(?!.*:)"):
                raise BadInput(
                    f"a row must be {width} of the marks 0 1 2 3 4 M F L A K, not {quoted(row)}"
                )
    text = ",".join("\n".join(measure or ["0" * width]) for measure in measures)
    return text.upper().translate(_TO_TAPS)


def _with_blanks(steps: list[Row]) -> tuple[Row, ...]:
    """Fill the gaps with blank lines, so that the scroll keeps the chart's commonest pace."""
    gaps_ms = Counter((b.time_us - a.time_us) // 1000 for a, b in pairwise(steps))
    pulse_us = gaps_ms.most_common(1)[0][0] * 1000 if gaps_ms else _PULSE_US[1]
    while pulse_us < _PULSE_US[0]:
        pulse_us *= 2
    while pulse_us > _PULSE_US[1]:
        pulse_us //= 2
    rows = []
    last = Row(steps[-1].time_us + pulse_us, 0)
    for row, following in pairwise([*steps, last]):
        gap_us = following.time_us - row.time_us
        lines = round(gap_us / pulse_us)
        rows += [row, *(Row(row.time_us + gap_us * n // lines, 0) for n in range(1, lines))]
    return (*rows, last)
