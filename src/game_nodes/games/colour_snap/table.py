"""The lasting table of points by name."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from duocade_kit import player_key


class Line(NamedTuple):
    name: str
    total: int
    rounds: int

    @property
    def per_round(self) -> Fraction:
        return Fraction(self.total, self.rounds or 1)


def ranked(lines: Iterable[Line], *, per_round: bool) -> list[Line]:
    """Add up each player's lines, under the spelling that came first, and put the best on top."""
    players: dict[str, Line] = {}
    for name, total, rounds in lines:
        before = players.get(player_key(name), Line(name.strip(), 0, 0))
        players[player_key(name)] = Line(before.name, before.total + total, before.rounds + rounds)
    return sorted(
        players.values(),
        key=lambda line: (-(line.per_round if per_round else line.total), player_key(line.name)),
    )
