"""Pump It Up on charts that a test writes."""

from duocade_kit import SECOND_US, Event, time_of
from game_nodes.games.pump_it_up import GAME
from game_nodes.games.pump_it_up.chart import Chart, Row, panel_bit
from game_nodes.games.pump_it_up.listing import Edition, Listing
from game_nodes.games.pump_it_up.songs.library import Library
from support.playing import Player


def chart_of(*rows, every_ms=500):
    """Make a chart from rows such as "p1_ul p2_c", with "" for a blank one."""
    bits = [sum(panel_bit(int(b[1]) - 1, b[3:]) for b in row.split()) for row in rows]
    timed = tuple(Row(n * every_ms * 1000, panels) for n, panels in enumerate(bits))
    return Chart(timed, end_us=(len(rows) * every_ms + 100) * 1000)


def resources_for(chart):
    return {
        "songs/find/test": Listing("Test", (Edition("test_0"),)).to_json(),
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
        library = Library(folder)
        library.folder = folder
        return cls(resources=library.read, **options)

    @property
    def lines(self):
        return self.match.draw().text.lines

    @property
    def screen(self):
        return "\n".join(self.lines)

    def go_to(self, time_us):
        """Stop at the last tick before that moment."""
        due_us = self.rules.stage.zero_us + time_us
        self.until(lambda: time_of(self.rules.tick + 1) >= due_us)

    def press(self, time_us, *buttons, delay_us=0, release=True):
        """Press at one moment, and deliver the news `delay_us` later."""
        self.go_to(time_us + delay_us)
        paused_us = time_of(self.match.ticks + 1) - time_of(self.rules.tick + 1)
        stamp_us = self.rules.stage.zero_us + time_us + paused_us
        values = (1, 0) if release else (1,)
        self.step(*(Event(button, value, stamp_us) for value in values for button in buttons))

    def finish(self):
        """Play to the end, and give the scores in tenths of a percent."""
        self.until(lambda: self.rules.over, limit=300 * SECOND_US // time_of(1))
        return self.rules.scores()
