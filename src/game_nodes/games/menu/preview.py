"""A game that bots play in silence. Nothing of it is journalled or stored."""

from typing import Any

from duocade_engine.menu_state import MenuState
from duocade_engine.plugins.guarded_match import open_match
from duocade_kit import Bots, Game, Match, Random, Screens, ticks

LONGEST_OPENING = ticks(seconds=8)
HEAD_START = ticks(seconds=2)
END_SCREEN = ticks(seconds=3)


class Preview:
    def __init__(self, game: Game[Any], state: MenuState, random: Random) -> None:
        config, self._crashed = state.config, state.crashed_matches
        self.game, self.displays = config.fit(game), config.shown_on(game)
        self._config, self._random = config.with_default_options(), random
        self._begin()

    def step(self) -> None:
        match = self.match
        if match.crash:  # it stays as it is, or it would crash again and again
            self._crashed[self.game.name] = match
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
        start = self._config.start(game, random.below(2**32), bots)
        self.match: Match[Any] = self._crashed.get(game.name) or open_match(game, start)
        match = self.match
        if match.crash:
            return
        self._bots = Bots(match)
        played = 0
        while bots and played < HEAD_START and match.ticks - played < LONGEST_OPENING:
            match.step(self._bots.events())
            played += match.rules.phase == "playing"
