"""Pump It Up with a library of 2,000 songs, beside the seven that ship."""

import os
import random
import resource
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from duocade_bus import topics
from duocade_bus.testing import Player
from duocade_kit import TICKS_PER_SECOND, ticks
from game_nodes.games.pump_it_up.screens.browser import ITEMS
from game_nodes.games.pump_it_up.shipped import SHIPPED
from game_nodes.games.pump_it_up.song_info import LETTER, searchable
from game_nodes.games.pump_it_up.songs.index import SongIndex
from game_nodes.games.pump_it_up.songs.source import CACHE, SongSource
from support.dancing import Dancer, write_library
from support.processes import DUOCADE, Process
from support.xvfb import Xvfb
from table import Row, ratio_row

SONGS, MEASURES, OPENINGS, SOUGHT = 2000, 8, 5, 200
FEW, MIDDLE = 100, 1050
REACTION = ticks(ms=250)
TO_THE_LAST_SONG = "seconds,control,value\n0.1,p1_dl,1\n0.15,p1_dl,0\n0.2,end,1\n"


def _processor_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _indexing(folder: Path, count: int) -> float:
    """Return the processor seconds that an index of so many songs takes, with its reader's."""
    write_library(folder / "songs", count, measures=MEASURES)
    index, began = SongIndex(folder / "songs", folder / CACHE), _processor_seconds()
    index.update()
    assert len(index.wait(to_the_end=True).by_name) == count
    return _processor_seconds() - began


def _linearity(root: Path, data: Path) -> Row:
    """Differences leave out the reader's start, which would flatter a large library."""
    few, middle = (_indexing(root / str(count), count) for count in (FEW, MIDDLE))
    whole = _indexing(data, SONGS)
    early, late = (middle - few) / (MIDDLE - FEW), (whole - middle) / (SONGS - MIDDLE)
    detail = f"{1000 * late:.2f} ms a song to {1000 * early:.2f}; {whole:.1f} s for all"
    return Row("indexing, the second 950 songs to the first", late / early, ("<=", 1.3), detail)


def _seconds(home: Path, words: list[str]) -> float:
    """Return how long a whole command takes."""
    began = time.monotonic()
    subprocess.run(
        [DUOCADE, *words],
        env=os.environ | {"XDG_DATA_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.monotonic() - began


def _to_seven(name: str, goal: float, home: Path, words: list[str]) -> Row:
    none = home.with_name("none")
    pairs = [(_seconds(home, words), _seconds(none, words)) for _ in range(OPENINGS)]
    return ratio_row(name, pairs, ("<=", goal), "{:.3g} s to {:.3g}")


def _commands(root: Path, home: Path) -> Iterator[Row]:
    """Time two commands that need all of the list. The script turns back from the first song."""
    (script := root / "script.csv").write_text(TO_THE_LAST_SONG)
    run = ["run", "pump_it_up", "--script", str(script)]
    yield _to_seven("the list of 2,000 cached songs opens, to seven", 1.5, home, run)
    yield _to_seven("`duocade chart` with 2,000 indexed songs, to seven", 3, home, ["chart"])


def _lateness(home: Path) -> Row:
    """Turn through the list on a live cabinet, while it builds its index from nothing."""
    cache = home / "duocade" / CACHE
    cache.unlink()
    with ExitStack() as stack:
        player = stack.enter_context(Player())
        diagnoses = player.record(topics.DIAGNOSTICS)
        process = Process(
            DUOCADE, "play", "pump_it_up", "--headless", env={"XDG_DATA_HOME": str(home)}
        )
        stack.callback(process.end)
        player.wait_until(lambda: player.state.tick)
        while not cache.exists() or cache.read_bytes().count(b"\n") < SONGS:
            assert process.poll() is None, process.err
            player.press("p1_dl")
            time.sleep(0.25)
        heard = len(diagnoses)
        player.wait_until(lambda: sum("lateness_ms" in str(d) for d in diagnoses[heard:]) >= 2)
        played = player.state.tick / TICKS_PER_SECOND
    values = [line.values for lines in diagnoses for line in lines if "lateness_ms" in line.values]
    late_ms = max(float(each["lateness_ms"]) for each in values)
    name = "the latest tick while 2,000 songs are indexed, frames"
    return Row(
        name, late_ms * TICKS_PER_SECOND / 1000, ("<=", 1), f"{late_ms} ms in {played:.0f} s"
    )


class _Seeker:
    """Looks for a song with the panels alone, and sees the list a quarter of a second late."""

    def __init__(self, source: SongSource) -> None:
        self.dancer, self.presses = Dancer(resources=source.read), 0

    def tap(self, *buttons: str) -> None:
        self.presses += 1
        self.dancer.tap(*buttons)
        self.dancer.wait(REACTION)

    def turn(self, place: Callable[[], int], wanted: int, count: int) -> None:
        """Tap for the last two places. For more, hold until the place is about to come."""
        while ahead := (wanted - place()) % count:
            way, button = (1, "p1_dr") if ahead <= count // 2 else (-1, "p1_dl")
            distance = ahead * way % count
            if distance <= 2:
                self.tap(button)
                continue
            self.presses += 1
            start, gone = place(), deque([0] * 2 * REACTION, maxlen=2 * REACTION)
            self.dancer.set(**{button: 1})
            while 2 * gone[REACTION] - gone[0] < distance:  # as it looked, and at that pace
                self.dancer.step()
                gone.append((place() - start) * way % count)
            self.dancer.set(**{button: 0})

    def find(self, letter: str, titles: list[str], title: str) -> None:
        rules = self.dancer.rules
        self.tap("p1_dl", "p1_dr")
        assert list(ITEMS)[rules.browser.row] == LETTER
        self.tap("p1_c")
        letters = [name for name, _ in rules.browser.rows]
        self.turn(lambda: rules.browser.row, letters.index(letter), len(letters))
        self.tap("p1_c")
        self.turn(lambda: rules.selection.place, titles.index(title), len(titles))
        assert searchable(rules.selection.song.title) == title


def _presses(data: Path) -> Row:
    source = SongSource(str(data))
    source.prefetch()
    groups = source.index.wait(to_the_end=True).groups
    letters = {
        name.removeprefix(f"{LETTER}/"): [
            *(t for song in SHIPPED if name[-1].lower() == (t := searchable(song.title))[0]),
            *(entry.title for entry in entries),
        ]
        for name, entries in groups.items()
        if name.startswith(LETTER)
    }
    songs = [(letter, title) for letter, titles in letters.items() for title in titles]
    presses, seconds = [], []
    for letter, title in random.Random(1).sample(songs, SOUGHT):
        seeker = _Seeker(source)
        seeker.find(letter, letters[letter], title)
        presses.append(seeker.presses)
        seconds.append(seeker.dancer.match.ticks / TICKS_PER_SECOND)
    detail = f"median {median(presses):g}; at most {max(seconds):.0f} s; {SOUGHT} songs"
    return Row("the most presses to one of 2,000 songs", max(presses), ("<=", 15), detail)


def rows(desktop: Xvfb) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        root, home = Path(folder), Path(folder, "full")
        yield _linearity(root, home / "duocade")
        yield from _commands(root, home)
        yield _lateness(home)
        yield _presses(home / "duocade")
