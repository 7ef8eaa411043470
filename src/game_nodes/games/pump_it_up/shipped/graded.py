"""The easy, normal and hard charts, which follow a song's melody.

The feet take turns. High notes go to the upper panels and low ones to the lower, and long notes
are held. Journals do not hold these charts, so a change here needs a new version of the rules.
"""

from fractions import Fraction
from typing import NamedTuple

from duocade_kit import SECOND_US, pitch
from game_nodes.games.pump_it_up.chart import Chart, ChartRow, Hold, column_of, with_blank_rows

MIRROR = {"ul": "ur", "dl": "dr", "c": "c", "ur": "ul", "dr": "dl"}
_FEET = (("dl", "c", "ul"), ("dr", "c", "ur"))  # each foot's panels for low, middle and high
_SPLIT_FROM_US = 400_000  # a note this long has room for a step between beats


class Difficulty(NamedTuple):
    name: str
    gap_us: int  # the least between two steps
    expert: bool = False  # with jumps, steps between the beats, and a roll to end on


DIFFICULTIES = (
    Difficulty("Easy", 800_000),
    Difficulty("Normal", 400_000),
    Difficulty("Hard", 110_000, expert=True),
)


class _Tone(NamedTuple):
    time_us: int
    length_us: int
    height: int  # 0, 1 or 2: in which third of the song's pitches it lies


def graded_chart(melody: str, beat_ms: int, difficulty: Difficulty) -> Chart:
    beat_us = beat_ms * 1000
    tones = _tones(melody, beat_us)
    chosen = _thinned(_split(tones, beat_us) if difficulty.expert else tones, beat_us, difficulty)
    rows: list[ChartRow] = []
    holds: list[Hold] = []
    standing, foot, longs = ["dl", "dr"], 0, 0
    for tone in chosen:
        is_long = tone.length_us >= 2 * beat_us
        longs += is_long
        jumps = difficulty.expert and is_long and (longs % 2 == 0 or tone is chosen[-1])
        feet = (foot, 1 - foot) if jumps else (foot,)
        for each in feet:
            panel = _FEET[each][tone.height]
            standing[each] = _FEET[each][0] if panel == standing[1 - each] else panel
        panels = [standing[each] for each in feet]
        columns = [column_of(0, p) for p in panels] + [column_of(1, MIRROR[p]) for p in panels]
        rows.append(ChartRow(tone.time_us, sum(1 << column for column in columns)))
        if is_long:
            until_us = tone.time_us + tone.length_us - beat_us // 2
            roll = int(difficulty.expert and tone is chosen[-1])
            holds += (Hold(tone.time_us, column, until_us, roll) for column in sorted(columns))
        foot = 1 - foot
    end_us = tones[-1].time_us + tones[-1].length_us + SECOND_US // 2
    return Chart(with_blank_rows(rows), end_us, holds=tuple(holds))


def meter_of(chart: Chart) -> int:
    """Rate a chart by its steps a second, on the scale of the songs' own levels."""
    steps = sum(row.panels.bit_count() for row in chart.rows) // 2
    return max((3 * steps * SECOND_US // chart.end_us + 1) // 2, 1)


def _tones(melody: str, beat_us: int) -> list[_Tone]:
    sounded, time_us = [], 0
    for word in melody.split():
        name, _, beats = word.partition(":")
        length_us = int(Fraction(beats or 1) * beat_us)
        if name != "-":
            sounded.append((time_us, length_us, pitch(name)))
        time_us += length_us
    pitches = sorted({hertz for _, _, hertz in sounded})
    return [_Tone(at, us, 3 * pitches.index(hertz) // len(pitches)) for at, us, hertz in sounded]


def _split(tones: list[_Tone], beat_us: int) -> list[_Tone]:
    """In a slow song, add a step on the half beat after every second note of one beat."""
    added = [
        _Tone(tone.time_us + beat_us // 2, beat_us // 2, (tone.height + 1) % 3)
        for tone in tones
        if tone.length_us == beat_us >= _SPLIT_FROM_US and tone.time_us // beat_us % 2
    ]
    return sorted(tones + added)


def _thinned(tones: list[_Tone], beat_us: int, difficulty: Difficulty) -> list[_Tone]:
    """Keep the notes that are far enough apart: the longest first, then those on a beat."""
    taken: set[int] = set()  # twentieths of a beat that are too near to a note that is kept
    reach = -(-difficulty.gap_us * 20 // beat_us)
    kept = []
    for tone in sorted(tones, key=lambda t: (-t.length_us, t.time_us % beat_us > 0, t.time_us)):
        if (at := tone.time_us * 20 // beat_us) not in taken:
            kept.append(tone)
            taken.update(range(at - reach + 1, at + reach))
    return sorted(kept)
