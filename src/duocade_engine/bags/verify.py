"""Checks that a bag proves its own result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duocade_engine.bags.matches import Contents, read_matches
from duocade_engine.bags.reader import in_bag
from duocade_engine.journal.playback import Playback
from duocade_engine.journal.recording import Difference, Recording
from duocade_engine.scores.boards import stored_entries
from duocade_kit import BadInput, Entry, Game, Summary


@dataclass(frozen=True)
class BagResult:
    match_id: str
    summary: Summary  # of the match as it was played again
    cut_short: bool  # its end is missing, or its recorder never closed the bag
    difference: Difference | None  # the first; None if it verifies
    entries: tuple[Entry, ...] = ()  # for the score tables, if the match is over


def verify_bag(path: Path, game: Game[Any] | None = None) -> BagResult:
    """Give the result of a bag's match; of several, on the first that differs, or else the first.

    `game` gives rules that are not installed. A bag that cannot be used raises `BadInput`.
    """
    results = verify_matches(path, read_matches(path), game)
    return next((result for result in results if result.difference), results[0])


def verify_matches(
    path: Path, contents: Contents, game: Game[Any] | None = None
) -> list[BagResult]:
    with in_bag(path):
        return [_verify(each, game, whole=contents.whole) for each in contents.matches]


def _verify(recording: Recording, game: Game[Any] | None, *, whole: bool) -> BagResult:
    playback = Playback(recording, game)
    try:
        playback.run_to(recording.ticks)
    except BadInput:
        if not playback.difference:  # or else that is why the rules lost their way
            raise
    cut_short = not (whole and recording.end)
    match, entries = playback.match, []
    if match.ending == "over":
        with match.guard():
            entries = stored_entries(match)
    summary, difference = match.summary(), playback.difference
    return BagResult(recording.match_id, summary, cut_short, difference, tuple(entries))
