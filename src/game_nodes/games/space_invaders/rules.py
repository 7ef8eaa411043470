"""The rules of Space Invaders."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from duocade_kit import TICKS_PER_SECOND, Rules, Setup, Tick, ticks

from . import options, sounds
from .cannon import Cannon
from .formation import INVADER_HEIGHT, Formation, Invader
from .layout import CANNON_TOP, HEIGHT, SHIELD_TOP
from .options import Switches
from .saucer import SAUCER_WIDTH, Saucer
from .shields import Shields

PHASES = ("opening", "playing", "cleared", "hit", "game_over")
INVADER_POINTS, SAUCER_POINTS, TOP_SCORE = 1, 50, 9999
MOST_SHOTS, MOST_BOMBS = 4, 8  # a bomb is an invader's shot
BREAK_TICKS = ticks(ms=1500)  # after a cleared wave or a lost life
TRUCE_TICKS = ticks(seconds=2)  # before a formation that has just come on opens fire
# Bombs a minute from each column at a `fire_rate` of 100, and how many more each wave adds.
BOMBS_A_MINUTE, MORE_BOMBS = 5, 2


@dataclass
class Shot:
    x: int
    y: int
    flown: int = 0  # in pixels


class Blast(NamedTuple):
    """The middle of a kill, for the view."""

    x: int
    y: int
    points: int
    tick: int


class SpaceInvaders(Rules):
    def __init__(self, setup: Setup) -> None:
        self.random = setup.random
        self.shot_speed = setup.option(options.SHOT_SPEED)
        self._speed = setup.option(options.SPEED)
        self._fire_rate = setup.option(options.FIRE_RATE)

        self.now = self.since = 0  # this tick, and the one in which the phase began
        self.score, self.lives = 0, setup.option(options.LIVES)
        self.switches = Switches.read(setup.controls["dip"])
        self.cannon = Cannon(
            self.switches.cannon_width, setup.controls["dial"], setup.option(options.DIAL_NOISE)
        )
        self.saucer = Saucer(setup.option(options.SAUCER_SECONDS), self.random)
        self.shots: list[Shot] = []
        self.bombs: list[Shot] = []
        self._muster(1)

        # Only the view reads these.
        self.best = max((standing.best for standing in setup.standings()), default=0)
        self.blasts: deque[Blast] = deque(maxlen=MOST_SHOTS)
        self.fired_at = -TICKS_PER_SECOND

    def step(self, tick: Tick) -> None:
        self.now = tick.number
        if self.phase == "opening":
            self._wait_for_start(tick)
        elif self.phase == "playing":
            self._play(tick)
        elif self.phase == "cleared":
            self._rest(tick)
        elif self.phase == "hit" and self.now - self.since >= BREAK_TICKS:
            self._replace_cannon(tick)

    def facts(self) -> list[int]:
        facts = [PHASES.index(self.phase), self.since, self.random.state]
        facts += (self.score, self.lives, self.wave, self.cannon.reading, *self.switches)
        facts += self.formation.facts() + self.saucer.facts() + self.shields.facts()
        facts.append(len(self.shots))
        for shot in self.shots + self.bombs:
            facts += (shot.x, shot.y)
        return facts

    def scores(self) -> list[int]:
        return [self.score]

    def _wait_for_start(self, tick: Tick) -> None:
        self.switches = Switches.read(tick.controls["dip"])
        self.cannon.width = self.switches.cannon_width
        self.cannon.follow(tick.controls["dial"])
        if tick.starts(since=self.since):
            self._muster(1)
            self._attack()

    def _play(self, tick: Tick) -> None:
        # Each tone cuts off the last, so what matters most to the player comes last.
        self.formation.march()
        self._let_invaders_fire(tick)
        self._work_cannon(tick)
        if not self.formation.invaders:
            self.bombs = []
            self._enter("cleared")
            return
        if self.formation.bottom >= SHIELD_TOP:
            self.shields = Shields(standing=False)
        self.bombs = [bomb for bomb in self.bombs if self._fall(bomb, tick)]
        if self.formation.bottom >= CANNON_TOP:
            if self._is_cannon_rammed():
                self._lose_life(tick)
            self._end(tick)

    def _rest(self, tick: Tick) -> None:
        if self.now - self.since >= BREAK_TICKS:
            self._muster(self.wave + 1)
            self._attack()
        self._work_cannon(tick)

    def _replace_cannon(self, tick: Tick) -> None:
        if self.lives:
            self.formation.regroup()
            self.cannon.follow(tick.controls["dial"])
            self._attack()
        else:
            self._end(tick)

    def _let_invaders_fire(self, tick: Tick) -> None:
        if self.now - self.since < TRUCE_TICKS or len(self.bombs) == MOST_BOMBS:
            return
        gunners = self.formation.vanguard
        a_minute = (BOMBS_A_MINUTE + MORE_BOMBS * (self.wave - 1)) * len(gunners)
        if self.random.chance(a_minute * self._fire_rate, 100 * ticks(seconds=60)):
            x, y = self._middle_of(self.random.choice(gunners))
            self.bombs.append(Shot(x, y + INVADER_HEIGHT // 2))
            tick.tone(sounds.INVADER_FIRE)

    def _work_cannon(self, tick: Tick) -> None:
        self.cannon.follow(tick.controls["dial"])
        if tick.pressed("p1_a"):
            self.fired_at = self.now  # the muzzle flashes even with every shot in the air
            if len(self.shots) < MOST_SHOTS:
                self.shots.append(Shot(self.cannon.muzzle, CANNON_TOP - 1))
                tick.tone(sounds.CANNON_FIRE)
        self.saucer.fly()
        self.shots = [shot for shot in self.shots if self._climb(shot, tick)]

    def _stride(self) -> int:
        """Give the whole pixels that every shot moves in this tick."""
        speed = self.shot_speed
        return (self.now + 1) * speed // TICKS_PER_SECOND - self.now * speed // TICKS_PER_SECOND

    def _climb(self, shot: Shot, tick: Tick) -> bool:
        """Move one of the cannon's shots, and tell whether it is still flying."""
        for y in range(shot.y, shot.y - self._stride() - 1, -1):
            if y < 0 or self.shields.stop(shot.x, y):
                return False
            if invader := self.formation.at(shot.x, y):
                self.formation.kill(invader)
                self._award(INVADER_POINTS, *self._middle_of(invader), tick)
                return False
            if self.saucer.covers(shot.x, y):
                self.saucer.leave()
                self._award(SAUCER_POINTS, self.saucer.left + SAUCER_WIDTH // 2, 3, tick)
                return False
        shot.y, shot.flown = y, shot.flown + shot.y - y
        return True

    def _fall(self, bomb: Shot, tick: Tick) -> bool:
        """Move one of the invaders' shots, and tell whether it is still flying."""
        for y in range(bomb.y, bomb.y + self._stride() + 1):
            if y == HEIGHT or self.shields.stop(bomb.x, y):
                return False
            if y >= CANNON_TOP and self.cannon.covers(bomb.x, y):
                self._lose_life(tick)
                return False
        bomb.y, bomb.flown = y, bomb.flown + y - bomb.y
        return True

    def _is_cannon_rammed(self) -> bool:
        columns = range(self.cannon.left, self.cannon.left + self.cannon.width)
        return any(self.formation.at(x, self.formation.bottom) for x in columns)

    def _middle_of(self, invader: Invader) -> tuple[int, int]:
        x = self.formation.x + invader.left + invader.width // 2
        return x, self.formation.y + invader.top + INVADER_HEIGHT // 2

    def _award(self, points: int, x: int, y: int, tick: Tick) -> None:
        self.score = min(self.score + points, TOP_SCORE)
        self.blasts.append(Blast(x, y, points, self.now))
        tick.tone(sounds.KILL)

    def _lose_life(self, tick: Tick) -> None:
        if self.phase != "hit":  # a cannon is lost only once, whatever else strikes it
            self.lives -= 1
            self._enter("hit")
            tick.tone(sounds.LOST_LIFE)

    def _muster(self, wave: int) -> None:
        self.wave = wave
        self.formation = Formation(wave, self.switches.rows, self._speed)
        self.shields = Shields(standing=self.switches.shields)

    def _attack(self) -> None:
        self.shots, self.bombs = [], []
        self._enter("playing")

    def _end(self, tick: Tick) -> None:
        self.over = True
        self._enter("game_over")
        tick.tone(sounds.GAME_OVER)

    def _enter(self, phase: str) -> None:
        self.phase, self.since = phase, self.now
