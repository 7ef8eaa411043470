"""What games read from outside a match, and what is kept of one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from duocade_bus.home import data_home
from duocade_kit import Game, Match, Start
from game_nodes.songs.library import Library


class Shelf:
    def __init__(self, warn: Callable[[str], None] = lambda text: None) -> None:
        self._warn = warn
        self.songs = Library(data_home() / "songs")

    def read(self, game: Game[Any], name: str) -> Any:
        return self.songs.read(name)

    def match(self, game: Game[Any], start: Start) -> Match[Any]:
        """Begin a match that reads from this shelf."""
        return Match(game, start, partial(self.read, game))

    def close(self) -> None:
        """Finish any writing."""
