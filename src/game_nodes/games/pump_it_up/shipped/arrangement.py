"""The notation of the shipped songs."""

from dataclasses import dataclass
from functools import cached_property

from duocade_kit import PANELS, SECOND_US, Sound
from game_nodes.games.pump_it_up.chart import Chart, Row, panel_bit
from game_nodes.games.pump_it_up.listing import Edition, Listing
from game_nodes.games.pump_it_up.sounds import sung

_KEYS = dict(zip("qzsec", PANELS, strict=True))
_MIRROR = {"ul": "ur", "dl": "dr", "c": "c", "ur": "ul", "dr": "dl"}


@dataclass(frozen=True, kw_only=True)
class Arrangement:
    """Each line of `score` is a phrase: its notes, `//`, and its steps.

    Notes are written as for `tune`, with one line of the scroll as the beat. Steps are a word a
    beat, in player 1's keys (q z s e c), with a dot for none. Player 2 gets their mirror image,
    so that versus is fair and double is symmetrical.
    """

    name: str
    title: str
    level: int
    beat_ms: int
    score: str

    @property
    def listing(self) -> Listing:
        return Listing(self.title, (Edition(self.name),))

    @cached_property
    def sound(self) -> Sound:
        return sung(self.name, self._part(0), beat=self.beat_ms / 1000)

    @cached_property
    def chart(self) -> Chart:
        words, beat_us = self._part(1).split(), self.beat_ms * 1000
        rows = tuple(Row(beat * beat_us, _both_lanes(word)) for beat, word in enumerate(words))
        return Chart(rows, end_us=len(rows) * beat_us + SECOND_US // 2)

    def _part(self, side: int) -> str:
        phrases = [line.split("//")[side] for line in self.score.splitlines() if line.strip()]
        return " ".join(phrases).replace("|", " ")


def _both_lanes(word: str) -> int:
    panels = [_KEYS[key] for key in word.strip(".")]
    return sum(panel_bit(0, panel) | panel_bit(1, _MIRROR[panel]) for panel in panels)
