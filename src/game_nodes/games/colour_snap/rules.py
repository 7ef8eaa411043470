"""A match of Colour Snap, from the table before it to the table after it."""

from copy import copy

from duocade_kit import Entry, Rules, Setup, StickSteps, Tick, player_key, ticks

from . import options, sounds
from .pickers import LevelPicker, NamePicker
from .play import Play
from .seats import SIDES
from .table import Line, ranked

PHASES = ("opening", "names", "level", "playing", "over")
OPENING_TICKS = ticks(seconds=3)  # when options leave nothing to ask


class ColourSnap(Rules):
    def __init__(self, setup: Setup, *, stick: bool = True) -> None:
        self._setup = setup
        self._stick = StickSteps(setup.controls) if stick else None
        self.own_colours = setup.option(options.COLOURS)
        self.names = list(setup.option(options.NAMES))
        level = setup.option(options.LEVEL)
        self.level = int(level) if level.isdigit() else 0
        self.per_round = setup.option(options.RANK) == "per_round"
        self.age = 0  # ticks on this screen
        self.name_picker, self.level_picker = NamePicker(0), LevelPicker()
        self.play: Play | None = None
        stored = [Line(row.name, row.total, row.rounds) for row in setup.standings()]
        self._tables = self._rank(stored)
        self._lines = {player_key(line.name): line for line in self.table}

    @property
    def table(self) -> list[Line]:
        """Give the standings, which take in this match once it is over."""
        return self._tables[self.per_round]

    def line_of(self, name: str) -> Line | None:
        """Find a player in the table."""
        return self._lines.get(player_key(name))

    def seen_by(self, seat: int) -> "ColourSnap":
        if not self.play:
            return self
        seen = copy(self)
        seen.play = play = copy(self.play)
        play.deck = play.deck.face_down()
        return seen

    def step(self, tick: Tick) -> None:
        self.age += 1
        steps = self._stick.read(tick) if self._stick and not self.play else (0, 0)
        if self.phase in ("opening", "over") and tick.pressed("p2_a"):
            self.per_round = not self.per_round
        match self.phase:
            case "opening":
                settled = self.names and self.level and self.age >= OPENING_TICKS
                if settled or tick.starts(since=0):
                    self._ask_or_begin(tick)
            case "names":
                self.name_picker.step(tick, *steps)
                if self.name_picker.done:
                    self.names.append(self.name_picker.name)
                    self._ask_or_begin(tick)
            case "level":
                self.level_picker.step(tick, *steps)
                if self.level_picker.done:
                    self.level = self.level_picker.level
                    self._ask_or_begin(tick)
            case "playing" if self.play:
                self.play.step(tick)
                if self.play.finished:
                    self._end(tick)

    def facts(self) -> tuple[int, ...]:
        return (PHASES.index(self.phase), self.level, *(self.play.facts() if self.play else ()))

    def scores(self) -> list[int]:
        return self.play.scores if self.play else [0, 0]

    def entries(self) -> list[Entry]:
        rounds = self._setup.option(options.ROUNDS)
        return [
            Entry(side + 1, self.scores()[side], name=name, rounds=rounds)
            for side, name in enumerate(self.names)
        ]

    def options_again(self) -> dict[str, str]:
        again = {options.LEVEL.name: str(self.level)} if self.level else {}
        # The option cannot hold a name that was typed with a comma, so that is asked again.
        if len(self.names) == len(SIDES) and not any("," in name for name in self.names):
            again[options.NAMES.name] = options.NAMES.format(tuple(self.names))
        return again

    def _enter(self, phase: str) -> None:
        self.phase, self.age, self.typing = phase, 0, phase in ("names", "level")

    def _ask_or_begin(self, tick: Tick) -> None:
        if self._stick:  # a push that is still held must not answer the next question
            self._stick = StickSteps(tick.controls)
        if len(self.names) < len(SIDES):
            self.name_picker = NamePicker(len(self.names))
            self._enter("names")
        elif not self.level:
            self._enter("level")
        else:
            self.play = Play(self._setup, self.level)
            self.play.show_next(tick)
            self._enter("playing")

    def _end(self, tick: Tick) -> None:
        blue, red = self.scores()
        self.over, self.winner = True, None if blue == red else 1 if blue > red else 2
        added = [Line(entry.name, entry.score, entry.rounds) for entry in self.entries()]
        self._tables = self._rank(self.table + added)
        self._enter("over")
        tick.effect(sounds.WIN if self.winner else sounds.DRAW)

    @staticmethod
    def _rank(lines: list[Line]) -> dict[bool, list[Line]]:
        return {per_round: ranked(lines, per_round=per_round) for per_round in (False, True)}
