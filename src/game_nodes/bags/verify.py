"""Checks that a bag proves its own result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duocade_kit import BadInput, Game, Summary
from game_nodes.bags.matches import Contents, read_matches
from game_nodes.bags.reader import in_bag
from game_nodes.journal.playback import Playback
from game_nodes.journal.recording import Difference, Recording


@dataclass(frozen=True)
class Verdict:
    match_id: str
    summary: Summary  # of the match as it was played again
    cut_short: bool  # its end is missing, or its recorder never closed the bag
    difference: Difference | None  # the first; None if it verifies


def verify_bag(path: Path, game: Game[Any] | None = None) -> Verdict:
    """Give the verdict on a bag's match; of several, on the first that differs, or else the first.

    `game` gives rules that are not installed. A bag that cannot be used raises `BadInput`.
    """
    verdicts = verify_matches(path, read_matches(path), game)
    return next((verdict for verdict in verdicts if verdict.difference), verdicts[0])


def verify_matches(path: Path, contents: Contents, game: Game[Any] | None = None) -> list[Verdict]:
    with in_bag(path):
        return [_verify(each, game, whole=contents.whole) for each in contents.matches]


def _verify(recording: Recording, game: Game[Any] | None, *, whole: bool) -> Verdict:
    playback = Playback(recording, game)
    try:
        playback.run_to(recording.ticks)
    except BadInput:
        if not playback.difference:  # or else that is why the rules lost their way
            raise
    cut_short = not (whole and recording.end)
    return Verdict(recording.match_id, playback.match.summary(), cut_short, playback.difference)
