"""A game that bots play in silence. Nothing of it is journalled or stored."""

from typing import Any

from duocade_kit import Bots, Game, Match, Random, Screens, TextLcd, ticks
from game_nodes.house import HouseRules

LONGEST_OPENING = ticks(seconds=8)
HEAD_START = ticks(seconds=2)
END_SCREEN = ticks(seconds=3)


class Preview:
    def __init__(self, game: Game[Any], house: HouseRules, random: Random) -> None:
        self.game, self.displays = house.fit(game), house.shown_on(game)
        self._house, self._random = house.unadjusted(), random
        self._begin()

    def step(self) -> None:
        match = self.match
        if match.ending and match.ticks - match.summary().ticks >= END_SCREEN:
            self._begin()
        else:
            match.step(self._bots.events())

    def draw(self, screens: Screens) -> None:
        screens.displays, screens.text = list(self.displays), TextLcd(*self.game.text_size)
        self.game.draw(self.match.rules, screens)

    def _begin(self) -> None:
        """Seat some bots, and skip to where there is something to see."""
        game, random = self.game, self._random
        seats = range(1, game.seats + 1) if game.bots else ()
        bots = [f"{seat}={random.choice(list(game.bots))}" for seat in seats]
        self.match = match = Match(game, self._house.start(game, random.below(2**32), bots))
        self._bots = Bots(match)
        played = 0
        while bots and played < HEAD_START and match.ticks - played < LONGEST_OPENING:
            match.step(self._bots.events())
            played += match.rules.phase == "playing"
