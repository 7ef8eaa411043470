"""What the menu is told of its cabinet, and what it remembers from one visit to the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from duocade_engine.cabinet import CabinetConfig
from duocade_engine.scores.score import Score
from duocade_kit import Game, Match

Leaders = Mapping[str, Sequence[Score]]  # by board, the best first


class MenuState:
    def __init__(
        self, config: Callable[[], CabinetConfig], leaders: Callable[[str], Leaders]
    ) -> None:
        self._config, self.leaders = config, leaders
        self.place = 0  # of the game that the menu is on
        self.error = ""  # why that game would not begin or go on, until the menu has said so
        self.crashed = False  # which of the two
        self.crashed_matches: dict[str, Match[Any]] = {}  # by game; shown in place of its preview
        self.bots: dict[str, list[str]] = {}  # by game: each seat's bot, or "" for a person

    @property
    def config(self) -> CabinetConfig:
        return self._config()

    @cached_property
    def games(self) -> list[Game[Any]]:
        return self.config.playable()

    @property
    def game(self) -> Game[Any]:
        return self.games[self.place]

    @property
    def seats(self) -> list[str]:
        """Give the bots of the game that the menu is on, to read or to change."""
        return self.bots.setdefault(self.game.name, [""] * self.game.seats)

    def forget(self, game: Game[Any]) -> None:
        """Drop what was known of a game, as its file has changed."""
        self.games = self.config.playable()
        self.crashed_matches.pop(game.name, None)
        self.bots.pop(game.name, None)

    def follow(self, game: Game[Any], bots: Sequence[str]) -> None:
        """Move to a game that has begun, however it was chosen."""
        for place, listed in enumerate(self.games):
            if listed.name == game.name:
                self.place, self.bots[game.name] = place, list(bots)
