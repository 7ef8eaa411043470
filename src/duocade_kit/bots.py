"""The bots in a match's seats."""

from typing import Generic

from duocade_kit.controls import Event
from duocade_kit.game import Bot, R
from duocade_kit.hands import Hands
from duocade_kit.match import Match
from duocade_kit.rng import Random, derive_seed


class Bots(Generic[R]):
    """Use it as `match.step(bots.events())`."""

    def __init__(self, match: Match[R]) -> None:
        self._match = match
        self._hands = Hands()
        self._bots: list[Bot[R]] = []
        with match.guard():
            self._bots = [
                match.game.bots[name](seat, Random(derive_seed(match.start.seed, f"bot {seat}")))
                for seat, name in enumerate(match.start.bots, 1)
                if name
            ]

    def events(self) -> list[Event]:
        """Ask what they do in the coming tick. They rest in a pause and on the end screens."""
        match = self._match
        if not self._bots:
            return []
        self._hands.begin(match.ticks + 1, match.controls)
        if not match.paused and not match.ending:
            with match.guard():
                for bot in self._bots:
                    bot.play(match.rules, self._hands)
        return self._hands.events
