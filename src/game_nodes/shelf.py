"""What games read from outside a match, and what is kept of one."""

from dataclasses import asdict
from functools import partial
from typing import Any

from duocade_bus.home import data_home
from duocade_kit import Game, Match, Start
from game_nodes.catalogue import MENU
from game_nodes.outside.watched import Tell, open_match
from game_nodes.scores.keeper import ScoreKeeper
from game_nodes.scores.store import ScoreStore
from game_nodes.songs.library import Library


class Shelf:
    """`tell` gets the traceback of an outside game that crashes."""

    def __init__(self, warn: Tell = lambda text: None, tell: Tell | None = None) -> None:
        self.warn, self.tell = warn, tell or warn
        self.scores = ScoreKeeper(ScoreStore(), warn)
        self.songs = Library(data_home() / "songs")

    def read(self, game: Game[Any], name: str) -> Any:
        if name == "scores":
            return [asdict(standing) for standing in self.scores.standings(game.name)]
        if name.startswith("saved/"):
            return self.scores.saved(game.name, name.removeprefix("saved/"))
        return self.songs.read(name)

    def look_ahead(self, game: Game[Any]) -> None:
        """Begin to fetch what is likely to be read soon, now that this game opens."""
        self.scores.refresh()
        if game.name in (MENU, "pump_it_up"):
            self.songs.scan()

    def match(self, game: Game[Any], start: Start) -> Match[Any]:
        """Begin a match that reads from this shelf."""
        return open_match(game, start, partial(self.read, game), self.tell)

    def close(self) -> None:
        """Finish any writing."""
        self.scores.close()
