"""A game's rounds as a table, for `duocade export --rounds`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from duocade_kit.rules import Rules

R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class MatchInfo:
    """What a bag knows of a match, and its rules do not."""

    match_id: str
    start_time: str  # ISO 8601, in UTC
    seed: int
    players: tuple[str, ...]  # for each seat, "person" or "bot:NAME"


@dataclass(frozen=True)
class RoundTable(Generic[R]):
    """`rows` gives a row for each round that has been played, with a cell for each column."""

    columns: Sequence[str]
    rows: Callable[[R, MatchInfo], Iterable[Sequence[object]]]
