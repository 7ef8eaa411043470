"""A file's pump-single and pump-double charts."""

import re
from pathlib import Path

from simfile.sm import SMSimfile
from simfile.ssc import SSCSimfile

from duocade_kit import BadInput
from game_nodes.games.pump_it_up.listing import MAX_EDITIONS
from game_nodes.games.pump_it_up.songs.song import Part, Song, check_steps, one_line
from game_nodes.games.pump_it_up.songs.stepmania.audio import find_audio
from game_nodes.games.pump_it_up.songs.stepmania.source import Source
from game_nodes.games.pump_it_up.songs.stepmania.steps import count_steps, read_steps
from game_nodes.games.pump_it_up.songs.stepmania.timing import Tags, Timing

MAX_STEPS_IN_FILE = 200_000
_KINDS = {"pump-single": ("single", 5), "pump-double": ("double", 10)}


def read_stepmania(path: Path, text: str) -> Song:
    source = Source(path, text)
    song, charts = _parse(source, text)
    pump = {n: chart for n, chart in enumerate(charts) if _type(chart) in _KINDS}
    _check_limits(source, pump)
    parts = [part for n, chart in pump.items() if (part := _part(source, song, chart, n))]
    if not parts:
        others = ", ".join(sorted({one_line(_type(chart), 30) for chart in charts} - {*_KINDS, ""}))
        raise BadInput(
            f"{path}: there are no pump steps; a chart must be pump-single or pump-double"
            + (f", not {others}" if others and not pump else ", and not empty")
        )
    return Song(one_line(song.get("TITLE") or "") or one_line(path.stem), tuple(parts))


def _parse(source: Source, text: str) -> tuple[Tags, list[Tags]]:
    starts = source.chart_starts
    if not starts:
        raise BadInput(f"{source.path}: there are no pump steps, as there is no #NOTES tag")
    if not re.search(r"(?i)#NOTES2?:[^;]*;", source.text[starts[-1] :]):
        with source.at(len(starts) - 1):
            raise BadInput("this chart's #NOTES never end with a ';'; is the file cut short?")
    try:
        # The last line's end keeps the parser from tripping over a final backslash.
        parsed = (SSCSimfile if source.is_ssc else SMSimfile)(string=text + "\n", strict=False)
    except ValueError:
        with source.at(None, r"#NOTES(:[^:;#]*){0,5}[;#]"):
            raise BadInput(
                "#NOTES needs six parts with a ':' between them:"
                " type, author, difficulty, meter, radar values and rows"
            ) from None
    return parsed, [dict(chart.items()) for chart in parsed.charts]


def _type(chart: Tags) -> str:
    return (chart.get("STEPSTYPE") or "").strip().lower()


def _notes(chart: Tags) -> str:
    return chart.get("NOTES") or chart.get("NOTES2") or ""


def _check_limits(source: Source, charts: dict[int, Tags]) -> None:
    """Count before timing anything, so that a refusal is quick."""
    if len(charts) > MAX_EDITIONS:
        raise BadInput(f"{source.path}: the file is over the limit of {MAX_EDITIONS} pump charts")
    counts = {number: count_steps(_notes(chart)) for number, chart in charts.items()}
    for number, count in counts.items():
        with source.at(number):
            check_steps(count)
    if sum(counts.values()) > MAX_STEPS_IN_FILE:
        raise BadInput(f"{source.path}: the file is over the limit of {MAX_STEPS_IN_FILE:,} steps")


def _part(source: Source, song: Tags, chart: Tags, number: int) -> Part | None:
    kind, width = _KINDS[_type(chart)]
    steps = read_steps(source, number, _notes(chart), width, Timing(source, song, chart, number))
    if not steps:
        return None
    meter = re.match(r"\s*(\d{1,4})", chart.get("METER") or "")
    return Part(
        steps,
        difficulty=one_line(chart.get("DIFFICULTY") or "", 40),
        meter=int(meter[1]) if meter else 0,
        kind=kind,
        audio=find_audio(source.path, (chart.get("MUSIC") or song.get("MUSIC") or "").strip()),
    )
