"""A game that bots play in silence. Nothing of it is journalled or stored."""

from typing import Any

from duocade_kit import Bots, Game, Match, Random, Screens, ticks
from game_nodes.menu.lobby import Lobby
from game_nodes.outside.watched import open_match

LONGEST_OPENING = ticks(seconds=8)
HEAD_START = ticks(seconds=2)
END_SCREEN = ticks(seconds=3)


class Preview:
    def __init__(self, game: Game[Any], lobby: Lobby, random: Random) -> None:
        house, self._wrecks = lobby.house, lobby.wrecks
        self.game, self.displays = house.fit(game), house.shown_on(game)
        self._house, self._random = house.unadjusted(), random
        self._begin()

    def step(self) -> None:
        match = self.match
        if match.crash:  # it stays as it is, or it would crash again and again
            self._wrecks[self.game.name] = match
            match.step()
        elif match.ending and match.ticks - match.summary().ticks >= END_SCREEN:
            self._begin()
        else:
            match.step(self._bots.events())

    def draw(self, screens: Screens) -> None:
        vars(screens).update(vars(self.match.paint(self.displays, screens.paused)))

    def _begin(self) -> None:
        """Seat some bots, and skip to where there is something to see."""
        game, random = self.game, self._random
        seats = range(1, game.seats + 1) if game.bots else ()
        bots = [f"{seat}={random.choice(list(game.bots))}" for seat in seats]
        start = self._house.start(game, random.below(2**32), bots)
        self.match: Match[Any] = self._wrecks.get(game.name) or open_match(game, start)
        match = self.match
        if match.crash:
            return
        self._bots = Bots(match)
        played = 0
        while bots and played < HEAD_START and match.ticks - played < LONGEST_OPENING:
            match.step(self._bots.events())
            played += match.rules.phase == "playing"
