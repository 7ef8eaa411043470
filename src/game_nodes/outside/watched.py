"""A match that outlives any fault in its game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from duocade_kit import Display, Event, Frame, Game, Match, Screens, Setup, Start, Summary, Tick
from duocade_kit.match import Reader
from game_nodes import catalogue
from game_nodes.outside import answers
from game_nodes.outside.crash import ERRORS, complain, headline_of, patience, traceback_of
from game_nodes.outside.wreck import Wreck

Tell = Callable[[str], None]


def open_match(
    game: Game[Any], start: Start, read: Reader = lambda name: None, tell: Tell = complain
) -> Match[Any]:
    """Begin a match. If the game is not one of ours and it crashes, `tell` gets the traceback."""
    if game.name in catalogue.OURS:
        return Match(game, start, read)
    return WatchedMatch(game, start, read, tell)


class WatchedMatch(Match[Any]):
    """Nothing that its game does raises. It sets `crash` instead, and shows that until it is left.

    The tick that crashes is counted and has its events, so that a journal leads to the same crash,
    but the digest and the scores stay those of the tick before.
    """

    def __init__(self, game: Game[Any], start: Start, read: Reader, tell: Tell) -> None:
        self._tell = tell
        self._sound = Summary(game.name, start.seed, 0, False, (0,) * game.seats, None, "0" * 16)
        with self.guard():
            super().__init__(game, start, read)
            self._vet()

    @property
    def digest(self) -> str:
        return self._sound.digest if self.crash else super().digest

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            with patience():
                yield
        except ERRORS as error:
            self._wreck(error)

    def step(self, events: Iterable[Event] = ()) -> Tick:
        if self.crash:
            tick = super().step(events)
            if tick.pressed("start"):
                self.left = "again"
            return tick
        with self.guard():
            music, ended = self.music, self.ending
            tick = super().step(events)
            answers.check_tick(tick, music)
            self._vet(ended=bool(ended))
            return tick
        if not ended:
            self._end_in_crash()
        return Tick(self.ticks, (), self.controls)

    def paint(self, displays: Sequence[Display], paused: str) -> Screens:
        return self._painted(displays, paused)[0]

    def draw(self) -> Frame:
        return self._painted(self.game.displays, self.paused)[1]

    def _painted(self, displays: Sequence[Display], paused: str) -> tuple[Screens, Frame]:
        if not self.crash:
            with self.guard():
                screens = super().paint(displays, paused)
                frame = answers.checked_frame(screens, self.game)
                answers.check_rules(self.rules, self.game.seats)  # a view may have changed them
                return screens, frame
        screens = Screens(displays, text_size=self.game.text_size)
        self.rules.draw(screens)
        return screens, screens.frame()

    def _make_rules(self, setup: Setup) -> Any:
        rules = super()._make_rules(setup)
        answers.check_rules(rules, self.game.seats)
        return rules

    def _step_rules(self) -> Tick:
        tick = super()._step_rules()
        answers.check_rules(self.rules, self.game.seats)
        return tick

    def _vet(self, *, ended: bool = False) -> None:
        if self.ending == "over" and not ended:
            answers.check_entries(self.rules, self.game.seats)
        self._sound = self.summary()

    def _wreck(self, error: BaseException) -> None:
        if not self.crash:
            self.crash, self.rules, self.music = error, Wreck(headline_of(error)), None
            if not self.ending:
                self._end_in_crash()
            self._tell(
                f"{self.game.name} crashed at tick {self.ticks}, with seed {self.start.seed}:\n"
                + traceback_of(error)
            )

    def _end_in_crash(self) -> None:
        self.ending, self._final = "crashed", replace(self._sound, ticks=self.ticks)
