"""Melodies and cues, all for one voice."""

from duocade_kit import PANELS, SECOND_US, Note, Sound, pitch, tune
from game_nodes.games.pump_it_up.chart import MAX_LENGTH_US, MIN_LINE_US, REST, Chart, ChartRow

PREFIX = "pump_it_up/"

MELODY_VOLUME = 0.21

_GAP_US = 35_000  # of silence after each note, so that repeated notes are heard apart
_BEEP_US = 150_000
_PENTATONIC = (7, 0, 4, 9, 2)  # a note for each panel


def sung(score: str, *, beat: float) -> tuple[Note, ...]:
    """Make a song's melody from a score in the notation of `tune`."""
    return tuple(_note(n.start, n.length, n.pitch) for n in tune(score, beat=beat, hold=1))


def melody(key: str, chart: Chart) -> Sound:
    """Make a chart's music: its own notes, or else a beep on each step."""
    if chart.notes:
        rows, semitones, longest_us = list(chart.rows), list(chart.notes), chart.end_us
    else:
        rows, longest_us = _beeps(chart), _BEEP_US
        semitones = [_PENTATONIC[(row.panels.bit_length() - 1) % len(PANELS)] for row in rows]
    ends = [row.time_us for row in rows[1:]] + [chart.end_us]
    notes = (
        _note(start / SECOND_US, min(end - start, longest_us) / SECOND_US, pitch("C5", up=up))
        for (start, _), end, up in zip(rows, ends, semitones, strict=False)
        if up != REST and start >= 0
    )
    return Sound(
        PREFIX + key, tuple(notes), length=min(max(chart.length_us, 0), MAX_LENGTH_US) / SECOND_US
    )


def _beeps(chart: Chart) -> list[ChartRow]:
    """Pick the steps that are far enough apart to be heard as notes."""
    rows: list[ChartRow] = []
    for row in chart.rows:
        if row.panels and (not rows or row.time_us - rows[-1].time_us >= MIN_LINE_US // 2):
            rows.append(row)
    return rows


def _note(start: float, length: float, hertz: float) -> Note:
    gap = min(_GAP_US / SECOND_US, length / 3)
    return Note(start, length - gap, hertz, wave="triangle", volume=MELODY_VOLUME, decay=1.5)


def _cue(name: str, score: str, *, beat: float) -> Sound:
    return Sound(PREFIX + name, tune(score, beat=beat, wave="triangle", volume=0.18))


CLICK_US = 600_000
CLICKS = 20
METRONOME = Sound(
    PREFIX + "metronome",
    tune("A6 A5 A5 A5 " * (CLICKS // 4), beat=CLICK_US / SECOND_US, hold=0.08, volume=0.15),
)
MOVE = _cue("move", "G5", beat=0.04)
COUNT = _cue("count", "A6", beat=0.05)
FAILED = _cue("failed", "E4 D#4 D4 C#4:4", beat=0.13)
REFUSE = _cue("refuse", "D4 C#4:2", beat=0.08)
FINISH = _cue("finish", "G5 E5 G5 C6:3", beat=0.11)
NEW_BEST = _cue("new_best", "C5 E5 G5 C6 - G5 C6 E6 G6:4", beat=0.09)

CUES = (METRONOME, MOVE, COUNT, FAILED, REFUSE, FINISH, NEW_BEST)
