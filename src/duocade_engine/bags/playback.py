"""Opening a bag's match to play it again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duocade_engine.bags.matches import read_match
from duocade_engine.bags.reader import in_bag
from duocade_engine.journal.playback import Playback
from duocade_kit import Game


def open_playback(
    bag: Path, number: int = 1, game: Game[Any] | None = None, changes: Sequence[str] = ()
) -> Playback:
    """`game` gives rules that are not installed, and `changes` may set the view."""
    recording = read_match(bag, number)
    with in_bag(bag):
        return Playback(recording, game, changes)
