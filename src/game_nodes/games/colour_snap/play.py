"""The rounds of a match: showings, calls and what follows a call."""

from enum import IntEnum

from duocade_kit import Random, Tick, ticks, time_of

from . import sounds
from .deck import DARK, Deck
from .race import Race
from .seats import BUTTONS


class Stage(IntEnum):
    WAIT, LIT, UNLIT, CALLED, COMPARE, REST = range(6)


TICKS = {
    Stage.WAIT: ticks(ms=500),
    Stage.LIT: ticks(ms=800),
    Stage.UNLIT: ticks(ms=900),
    Stage.CALLED: ticks(ms=800),
    Stage.REST: ticks(seconds=2),
}
GLANCE = ticks(ms=300)  # at each of the two colours that are compared
PAIRS = 6


class Play:
    def __init__(self, deck: Deck, coin: Random, *, level: int, rounds: int, grace_us: int) -> None:
        self.deck, self.level, self.rounds = deck, level, rounds
        self.scores = [0, 0]
        self.round = 1
        self.finished = False
        self.stage, self.age = Stage.WAIT, 0
        # A race outlasts its showing, until the next colour lights, for calls that arrive late.
        self.race = Race(0, 0)
        self.caller: int | None = None
        self._coin, self._grace_us = coin, grace_us

    @property
    def lamp(self) -> int:
        if self.stage is Stage.COMPARE:
            return self.deck.colour if self.age // GLANCE % 2 else self.deck.previous
        return self.deck.colour if self.stage is Stage.LIT else DARK

    def show_next(self, tick: Tick) -> None:
        self._enter(Stage.WAIT)
        tick.effect(sounds.TICK)

    def step(self, tick: Tick) -> None:
        self.age += 1
        if self._stage_is_over(tick):
            self._move_on(tick)
        if self.caller is None:
            self._listen(tick)

    def facts(self) -> tuple[int, ...]:
        caller = -1 if self.caller is None else self.caller
        return (*self.scores, self.round, self.stage, self.age, caller, *self.deck.facts())

    def _enter(self, stage: Stage) -> None:
        self.stage, self.age = stage, 0

    def _stage_is_over(self, tick: Tick) -> bool:
        if self.stage is Stage.COMPARE:
            pairs, into_pair = divmod(self.age, 2 * GLANCE)
            return pairs >= PAIRS and not into_pair and not any(tick.controls[b] for b in BUTTONS)
        return self.age >= TICKS[self.stage]

    def _move_on(self, tick: Tick) -> None:
        match self.stage:
            case Stage.WAIT:
                self.deck.turn()
                closes = tick.number + TICKS[Stage.LIT] + TICKS[Stage.UNLIT]
                self.race, self.caller = Race(tick.now_us, time_of(closes)), None
                self._enter(Stage.LIT)
            case Stage.LIT:
                self._enter(Stage.UNLIT)
            case Stage.UNLIT:
                self.show_next(tick)
            case Stage.CALLED if self.caller is not None:
                right = self.deck.repeated
                self.scores[self.caller] += self.level if right else -self.level
                tick.effect(sounds.APPLAUSE if right else sounds.GROAN)
                self._enter(Stage.COMPARE)
            case Stage.COMPARE:
                self._enter(Stage.REST)
            case Stage.REST if self.deck.repeated and self.round == self.rounds:
                self.finished = True
            case Stage.REST:
                self.round += self.deck.repeated
                self.deck.begin_count()
                self.show_next(tick)

    def _listen(self, tick: Tick) -> None:
        """Go dark at the first call, and name the caller once an earlier one cannot still come."""
        for event in tick.events:
            self.race.hear(event)
        if self.race.calls:
            if self.stage is not Stage.CALLED:
                self._enter(Stage.CALLED)
            if time_of(self.age) >= self._grace_us:
                self.caller = self.race.winner(self._coin)
                tick.effect(sounds.SNAPS[self.caller])
