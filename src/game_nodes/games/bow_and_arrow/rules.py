"""The rules of Bow and Arrow."""

from collections import deque
from typing import NamedTuple

from duocade_kit import Rules, Setup, Tick, ticks

from . import sounds
from .archer import HAND, NOCKED, Archer
from .field import WIDTH, Arrow, Kind, Thing
from .levels import plan_levels
from .options import ARROW_SPEED, REFILL_LIVES
from .sky import Sky

PHASES = ("opening", "level", "playing", "won", "lost")
LIVES, QUIVER = 3, 10
BALLOON_POINTS = 5
LEVEL_SCREEN_TICKS = ticks(ms=1500)
LONG_AGO = -ticks(seconds=60)


class Wreck(NamedTuple):
    """Something that was destroyed, for the view to scatter."""

    thing: Thing
    tick: int


class BowAndArrow(Rules):
    def __init__(self, setup: Setup) -> None:
        self.random = setup.random
        self.levels = plan_levels(setup)
        self.arrow_speed = setup.option(ARROW_SPEED)
        self._refill_lives = setup.option(REFILL_LIVES)

        self.now = self.since = 0  # this tick, and the one in which the phase began
        self.score, self.lives, self.quiver = 0, LIVES, QUIVER
        self.level = self.levels[0]
        self.archer = Archer(setup)
        self.sky = Sky(self.level, self.random)
        self.arrows: list[Arrow] = []

        # Only the view reads these.
        self.best = max((standing.best for standing in setup.standings()), default=0)
        self.wrecks: deque[Wreck] = deque(maxlen=16)
        self.loosed_at = self.hurt_at = LONG_AGO
        self.hurt_by: Kind | None = None  # None for an empty quiver

    def step(self, tick: Tick) -> None:
        self.now = tick.number
        tick.play(sounds.MUSIC)
        if self.phase == "opening":
            if tick.starts(since=self.since):
                self._open_level(1, tick)
        elif not self.over:
            self.archer.steer(tick.controls["stick_y"])
            self.sky.step(self.archer.top)
            if self.phase == "playing":
                self._play(tick)
            elif self.now - self.since >= LEVEL_SCREEN_TICKS:
                self._enter("playing")

    def facts(self) -> list[int]:
        facts = [PHASES.index(self.phase), self.since, self.random.state]
        facts += (self.level.number, self.score, self.lives, self.quiver, self.archer.y)
        facts += self.sky.facts()
        for arrow in self.arrows:
            facts += (arrow.x, arrow.y)
        return facts

    def scores(self) -> list[int]:
        return [self.score]

    def _play(self, tick: Tick) -> None:
        if tick.pressed("p1_a"):
            self._loose(tick)
        self.arrows = [arrow for arrow in self.arrows if self._fly(arrow, tick)]
        for thing in [thing for thing in self.sky.things if thing.kind is Kind.MONSTER]:
            if self.archer.touches(thing):
                self._destroy(thing)
                self._lose_life(Kind.MONSTER, tick)
        if not self.quiver and not self.arrows and self.score < self.level.target:
            self._lose_life(None, tick)
            self.quiver = QUIVER
        self._judge(tick)

    def _loose(self, tick: Tick) -> None:
        self.loosed_at = self.now  # the string twangs even with no arrow on it
        if self.quiver:
            self.quiver -= 1
            self.arrows.append(Arrow(NOCKED, self.archer.top + HAND))
            tick.effect(sounds.SHOT)

    def _fly(self, arrow: Arrow, tick: Tick) -> bool:
        """Move an arrow through all that lies on its way, and tell whether it is still flying."""
        way = (arrow.x, arrow.y, self.arrow_speed + 1, 1)
        met = [thing for thing in self.sky.things if thing.touches(*way)]
        for thing in sorted(met, key=lambda thing: thing.x):
            if thing.kind is Kind.MONSTER:  # it swallows the arrow, and comes on
                return False
            self._destroy(thing)
            if thing.kind is Kind.ROCK:
                self._lose_life(Kind.ROCK, tick)
                return False
            self.score += BALLOON_POINTS
            tick.effect(sounds.BURST)
        arrow.x += self.arrow_speed
        return arrow.x < WIDTH

    def _destroy(self, thing: Thing) -> None:
        self.sky.things.remove(thing)
        self.wrecks.append(Wreck(thing, self.now))

    def _lose_life(self, cause: Kind | None, tick: Tick) -> None:
        if self.lives:
            self.lives -= 1
            self.hurt_at, self.hurt_by = self.now, cause
            tick.effect(sounds.LOST_LIFE)

    def _judge(self, tick: Tick) -> None:
        if not self.lives:
            self.over = True
            self._enter("lost")
            tick.effect(sounds.LOSS)
        elif self.score >= self.level.target and self.level is self.levels[-1]:
            self.over, self.winner = True, 1
            self._enter("won")
            tick.effect(sounds.WIN)
        elif self.score >= self.level.target:
            self._open_level(self.level.number + 1, tick)

    def _open_level(self, number: int, tick: Tick) -> None:
        self.wrecks.extend(Wreck(thing, self.now) for thing in self.sky.things)
        self.level = self.levels[number - 1]
        self.sky = Sky(self.level, self.random)
        self.arrows, self.quiver = [], QUIVER
        if self._refill_lives:
            self.lives = LIVES
        self._enter("level")
        tick.effect(sounds.NEW_LEVEL)

    def _enter(self, phase: str) -> None:
        self.phase, self.since = phase, self.now
