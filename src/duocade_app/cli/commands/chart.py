"""`duocade chart`: list Pump It Up's songs, or print one's steps."""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from duocade_engine.files.folders import data_home
from duocade_kit import PANELS, SECOND_US, BadInput
from game_nodes.games.pump_it_up.chart import Chart
from game_nodes.games.pump_it_up.shipped import SHIPPED, shipped_song
from game_nodes.games.pump_it_up.shipped.arrangement import Arrangement
from game_nodes.games.pump_it_up.songs.folder import find_file, name_of, song_files
from game_nodes.games.pump_it_up.songs.song import Part, Song, one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="a .csv, .sm or .ssc file, or a song's name; without it, every song is listed",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    folder = data_home() / "songs"
    if arguments.file is None:
        _list_songs(folder, as_json=arguments.json)
        return 0
    shipped = shipped_song(arguments.file)
    song = _as_song(shipped) if shipped else find_file(arguments.file, folder).read()
    if arguments.json:
        print(json.dumps([_steps_json(song, part) for part in song.parts]))
    else:
        print("\n\n".join("\n".join(_steps_text(song, part)) for part in song.parts))
    return 0


def _as_song(shipped: Arrangement) -> Song:
    return Song(shipped.title, (Part(shipped.chart),))


def _steps_json(song: Song, part: Part) -> dict[str, Any]:
    steps = [
        {"seconds": time_us / SECOND_US, "player": lane + 1, "panel": panel}
        for time_us, lane, panel in part.chart.steps()
    ]
    return {"title": song.title, "difficulty": part.difficulty, "steps": steps}


def _steps_text(song: Song, part: Part) -> Iterator[str]:
    yield f"{song.title}: {_describe(part)}"
    yield f"{'seconds':>9}  {'player 1':16}player 2"
    for time_us, together in groupby(part.chart.steps(), key=lambda step: step[0]):
        due = {(lane, panel) for _, lane, panel in together}
        lanes = ("".join(f"{p if (n, p) in due else '.':3}" for p in PANELS) for n in (0, 1))
        yield f"{time_us / SECOND_US:9.3f}  {' '.join(lanes).rstrip()}"


def _presses(chart: Chart) -> list[int]:
    lanes = [lane for _, lane, _ in chart.steps()]
    return [lanes.count(0), lanes.count(1)]


def _describe(part: Part) -> str:
    minutes, seconds = divmod(max(round(part.chart.end_us / SECOND_US), 0), 60)
    facts = (
        part.kind and f"pump-{part.kind} {part.label}".strip(),
        f"{minutes}:{seconds:02}",
        " + ".join(str(count) for count in _presses(part.chart) if count) + " presses",
        part.kind and not part.audio and "no audio file",
        part.chart.too_dense and "too dense for the LCD",
    )
    return ", ".join(fact for fact in facts if fact)


def _every_song(folder: Path) -> Iterator[tuple[str, Song, str]]:
    """Yield each song's name, the song, and what is wrong with it."""
    yield from ((shipped.name, _as_song(shipped), "") for shipped in SHIPPED)
    for file in song_files(folder):
        try:
            yield name_of(file, folder), file.read(), ""
        except BadInput as error:
            yield name_of(file, folder), Song(file.title(), ()), one_line(str(error), 2000)


def _list_songs(folder: Path, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps([_song_json(*each) for each in _every_song(folder)]))
        return
    for name, song, problem in _every_song(folder):
        print(f"{name}: {song.title}")
        for line in [f"cannot be played: {problem}"] if problem else map(_describe, song.parts):
            print(f"    {line}")
    print(f"\nAdd songs to {one_line(str(folder), 2000)}")


def _song_json(name: str, song: Song, problem: str) -> dict[str, Any]:
    charts = [
        {
            "difficulty": part.difficulty,
            "meter": part.meter,
            "type": part.kind and f"pump-{part.kind}",
            "presses": _presses(part.chart),
            "too_dense": part.chart.too_dense,
        }
        for part in song.parts
    ]
    return {"name": name, "title": song.title, "problem": problem or None, "charts": charts}
