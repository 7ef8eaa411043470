"""What the menu knows of its cabinet, and remembers from one visit to the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from duocade_kit import Game, Match
from game_nodes.house import HouseRules
from game_nodes.scores.score import Score

Leaders = Mapping[str, Sequence[Score]]  # by board, the best first


class Lobby:
    def __init__(self, house: HouseRules, leaders: Callable[[str], Leaders]) -> None:
        self.house, self.leaders = house, leaders
        self.place = 0  # of the game that the menu is on
        self.trouble = ""  # why that game would not begin or go on, until the menu has said so
        self.crashed = False  # which of the two
        self.wrecks: dict[str, Match[Any]] = {}  # by game; shown in place of its preview
        self._seats: dict[str, list[str]] = {}

    @cached_property
    def games(self) -> list[Game[Any]]:
        return self.house.playable()

    @property
    def game(self) -> Game[Any]:
        return self.games[self.place]

    @property
    def seats(self) -> list[str]:
        """Give, to read or to change, each seat's bot in that game, or "" for a person."""
        return self._seats.setdefault(self.game.name, [""] * self.game.seats)

    @property
    def guest_bots(self) -> Sequence[str]:
        return self._seats.get(self.house.guest.name, ()) if self.house.guest else ()

    def look_again(self, game: Game[Any]) -> None:
        """Forget what was known of a game, as its file has changed."""
        self.games = self.house.playable()
        self.wrecks.pop(game.name, None)
        self._seats.pop(game.name, None)

    def bot_wishes(self) -> list[str]:
        return [f"{seat}={bot}" for seat, bot in enumerate(self.seats, 1) if bot]

    def note(self, game: Game[Any], bots: Sequence[str]) -> None:
        """Follow the cabinet to a game, however it was chosen."""
        for place, listed in enumerate(self.games):
            if listed.name == game.name:
                self.place, self._seats[game.name] = place, list(bots)
