"""Pump It Up on charts that a test writes."""

import random
from pathlib import Path

from duocade_kit import SECOND_US, Event, time_of
from game_nodes.games.pump_it_up import GAME
from game_nodes.games.pump_it_up.chart import Chart, ChartRow, panel_bit
from game_nodes.games.pump_it_up.song_info import ChartInfo, SongInfo
from game_nodes.games.pump_it_up.songs.source import SongSource
from game_nodes.games.pump_it_up.songs.stepmania.read import read_stepmania
from support.playing import Player

_SYLLABLES = [a + b for a in "bcdfghklmnprssstvwz" for b in "aeiou"]


def chart_of(*rows, every_ms=500):
    """Make a chart from rows such as "p1_ul p2_c", with "" for a blank one."""
    bits = [sum(panel_bit(int(b[1]) - 1, b[3:]) for b in row.split()) for row in rows]
    timed = tuple(ChartRow(n * every_ms * 1000, panels) for n, panels in enumerate(bits))
    return Chart(timed, end_us=(len(rows) * every_ms + 100) * 1000)


def chart_in(notes, **how):
    """Read the first chart of what `stepmania` writes. A measure lasts 2 s."""
    return read_stepmania(Path("test.sm"), stepmania(notes, **how)).charts[0].chart


def write_library(folder, count, *, measures=1):
    """Write songs with made-up titles, in packs of a hundred, and give the titles."""
    dice, titles = random.Random(1), []
    for number in range(count):
        words = ("".join(dice.choices(_SYLLABLES, k=dice.randint(1, 3))) for _ in range(2))
        titles.append(title := f"{' '.join(words).title()} {number}")
        notes = " , ".join(["10000 02000 03001 00100"] * measures)
        text = f"#TITLE:{title};#BPMS:0=120;" + "".join(
            stepmania(notes, tags="", difficulty="Edit", meter=meter + number % 8)
            for meter in (2, 10, 18)
        )
        path = folder / f"Pack {number // 100 + 1}" / f"Song {number:04}" / "steps.sm"
        path.parent.mkdir(parents=True)
        path.write_text(text)
    return titles


def resources_for(chart):
    return {
        "songs/find/test": SongInfo("Test", (ChartInfo("test_0"),)).to_json(),
        "songs/chart/test_0": chart.to_json(),
    }


def stepmania(notes, *, tags="#BPMS:0=120;", kind="pump-single", difficulty="Easy", meter=1):
    """Write an .sm file's text, with the rows of `notes` each on a line. Join two for more."""
    rows = "\n".join(notes.split(" "))
    return f"{tags}\n#NOTES:\n{kind}:\n:\n{difficulty}:\n{meter}:\n0,0:\n{rows}\n;\n"


class Dancer(Player):
    """A match in which times are microseconds on the song's clock."""

    def __init__(self, *arguments, **options):
        super().__init__(GAME, *arguments, **options)

    @classmethod
    def on(cls, chart, *, resources=None, **options):
        return cls(resources=resources_for(chart) | (resources or {}), song="test", **options)

    @classmethod
    def among(cls, folder, **options):
        source = SongSource(folder.parent)
        source.index.folder = folder
        return cls(resources=source.read, **options)

    @property
    def lines(self):
        return self.match.draw().text.lines

    @property
    def screen(self):
        return "\n".join(self.lines)

    def go_to(self, time_us):
        """Stop at the last tick before that moment."""
        due_us = self.rules.performance.zero_us + time_us
        self.until(lambda: time_of(self.rules.tick + 1) >= due_us)

    def press(self, time_us, *buttons, delay_us=0, release=True):
        """Press at one moment, and deliver the news `delay_us` later."""
        self.go_to(time_us + delay_us)
        paused_us = time_of(self.match.ticks + 1) - time_of(self.rules.tick + 1)
        stamp_us = self.rules.performance.zero_us + time_us + paused_us
        values = (1, 0) if release else (1,)
        self.step(*(Event(button, value, stamp_us) for value in values for button in buttons))

    def release(self, time_us, *buttons):
        self.go_to(time_us)
        stamp_us = self.rules.performance.zero_us + time_us
        self.step(*(Event(button, 0, stamp_us) for button in buttons))

    def hold(self, button, ticks):
        self.set(**{button: 1})
        self.wait(ticks)
        self.set(**{button: 0})

    def taps(self, *buttons):
        for button in buttons:
            self.tap(button)

    @property
    def tally(self):
        return self.rules.performance.players[0].tally

    def finish(self):
        """Play to the end, and give the scores in tenths of a percent."""
        self.until(lambda: self.rules.over, limit=300 * SECOND_US // time_of(1))
        return self.rules.scores()
