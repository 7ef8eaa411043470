"""The rules of Space Invaders."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from duocade_kit import TICKS_PER_SECOND, Rules, Setup, Tick, ticks

from . import options, sounds
from .cannon import Cannon
from .formation import INVADER_HEIGHT, Formation, Invader
from .layout import CANNON_TOP, FIELD_TOP, HEIGHT, SHIELD_TOP
from .options import Switches
from .saucer import SAUCER_WIDTH, Saucer
from .scoring import Scoring
from .shields import Shields

PHASES = ("opening", "playing", "cleared", "hit", "game_over")
MOST_SHOTS, MOST_BOMBS = options.SHOTS.high, 8  # a bomb is an invader's shot
MOST_LIVES, MOST_ROWS = 9, 4
BREAK_TICKS = ticks(ms=1500)  # after a cleared wave or a lost life
TRUCE_TICKS = ticks(seconds=2)  # before a formation that has just come on opens fire
# Bombs a minute from each column at a `fire_rate` of 100, and how many more each wave adds.
BOMBS_A_MINUTE, MORE_BOMBS = 5, 2
MINUTE = ticks(seconds=60)
FASTEST_BEAT = ticks(ms=130)  # of the march's sound, which then skips steps


@dataclass
class Shot:
    x: int
    y: int
    flown: int = 0  # in pixels


class Blast(NamedTuple):
    """An explosion, for the view."""

    x: int
    y: int
    points: int
    tick: int
    saucer: bool = False


class SpaceInvaders(Rules):
    def __init__(self, setup: Setup) -> None:
        self.random = setup.random
        self.shot_speed = setup.option(options.SHOT_SPEED)
        self.bomb_speed = self.shot_speed * setup.option(options.BOMB_SPEED) // 100
        self.most_shots = setup.option(options.SHOTS)
        self.needs_start = not setup.option(options.FIRE_RESTARTS)
        self._aimed_fire = setup.option(options.AIMED_FIRE)
        self._drop = setup.option(options.DROP)
        self._landing_ends = setup.option(options.LANDING) == "game"
        self._growing = setup.option(options.GROWING)
        self._quickening = setup.option(options.QUICKENING)
        self._all_sounds = setup.option(options.ALL_SOUNDS)
        self._speed = setup.option(options.SPEED)
        self._fire_rate = setup.option(options.FIRE_RATE)

        self.now = self.since = 0  # this tick, and the one in which the phase began
        self.score, self.lives = 0, setup.option(options.LIVES)
        self.scoring = Scoring(setup)
        self.switches = Switches.read(setup.controls["dip"])
        self.cannon = Cannon(
            self.switches.cannon_width, setup.controls["dial"], setup.option(options.DIAL_NOISE)
        )
        self.saucer = Saucer(setup.option(options.SAUCER_SECONDS), self.random)
        self.shots: list[Shot] = []
        self.bombs: list[Shot] = []
        self._muster(1)

        # Only the view and the sounds depend on these.
        self.best = max((standing.best for standing in setup.standings()), default=0)
        self.blasts: deque[Blast] = deque(maxlen=MOST_SHOTS)
        self.fired_at = self.extra_life_at = -MINUTE
        self._beats = self._beat_at = 0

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
        if self._all_sounds:
            flying = self.saucer.heading and self.phase in ("playing", "cleared")
            tick.play(sounds.SAUCER if flying else None)

    def facts(self) -> list[int]:
        facts = [
            PHASES.index(self.phase),
            self.since,
            self.random.state,
            self.score,
            self.lives,
            self.wave,
            self.cannon.reading,
            *self.switches,
            *self.formation.facts(),
            *self.saucer.facts(),
            *self.shields.facts(),
            len(self.shots),
        ]
        for shot in self.shots + self.bombs:
            facts += (shot.x, shot.y)
        facts += self.scoring.facts()
        return facts

    def scores(self) -> list[int]:
        return [self.score]

    def rows(self, wave: int) -> int:
        more = (1 if wave < 3 else 2) if self._growing else 0
        return min(self.switches.rows + more, MOST_ROWS)

    def _wait_for_start(self, tick: Tick) -> None:
        self.switches = Switches.read(tick.controls["dip"])
        self.cannon.width = self.switches.cannon_width
        self.cannon.follow(tick.controls["dial"])
        if tick.starts(since=self.since):
            self._muster(1)
            self._attack()

    def _play(self, tick: Tick) -> None:
        # Each tone cuts off the last, so what matters most to the player comes last.
        self._march(tick)
        self._let_invaders_fire(tick)
        self._work_cannon(tick)
        if not self.formation.invaders:
            self.bombs = []
            self._enter("cleared")
            return
        bottom = self.formation.bottom
        if bottom >= SHIELD_TOP:
            self.shields = Shields(standing=False)
        if self.bombs:
            self.bombs = [bomb for bomb in self.bombs if self._fall(bomb, tick)]
        if bottom >= CANNON_TOP:
            if not self._landing_ends or self._is_cannon_rammed():
                self._lose_life(tick)
            if self._landing_ends:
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

    def _march(self, tick: Tick) -> None:
        picture = self.formation.picture
        self.formation.march()
        stepped = self.formation.picture != picture
        if self._all_sounds and stepped and self.now - self._beat_at >= FASTEST_BEAT:
            tick.effect(sounds.MARCH[self._beats % len(sounds.MARCH)])
            self._beats, self._beat_at = self._beats + 1, self.now

    def _let_invaders_fire(self, tick: Tick) -> None:
        if self.now - self.since < TRUCE_TICKS or len(self.bombs) == MOST_BOMBS:
            return
        gunners = self.formation.vanguard
        a_minute = (BOMBS_A_MINUTE + MORE_BOMBS * (self.wave - 1)) * len(gunners)
        if self.random.chance(a_minute * self._fire_rate, 100 * MINUTE):
            x, y = self._middle_of(self._choose_gunner(gunners))
            self.bombs.append(Shot(x, y + INVADER_HEIGHT // 2))
            tick.tone(sounds.INVADER_FIRE)

    def _choose_gunner(self, gunners: list[Invader]) -> Invader:
        if self._aimed_fire and self.random.chance(self._aimed_fire, 100):
            return min(gunners, key=lambda one: abs(self._middle_of(one)[0] - self.cannon.muzzle))
        return self.random.choice(gunners)

    def _work_cannon(self, tick: Tick) -> None:
        self.cannon.follow(tick.controls["dial"])
        if tick.pressed("p1_a"):
            self.fired_at = self.now  # the muzzle flashes even with every shot in the air
            if len(self.shots) < self.most_shots:
                self.shots.append(Shot(self.cannon.muzzle, CANNON_TOP - 1))
                tick.tone(sounds.CANNON_FIRE)
        self.saucer.fly()
        stride = self._stride(self.shot_speed)
        self.shots = [shot for shot in self.shots if self._climb(shot, stride, tick)]

    def _stride(self, speed: int) -> int:
        """Return the whole pixels that a shot moves in this tick."""
        return (self.now + 1) * speed // TICKS_PER_SECOND - self.now * speed // TICKS_PER_SECOND

    def _climb(self, shot: Shot, stride: int, tick: Tick) -> bool:
        """Move one of the cannon's shots, and return whether it is still flying."""
        top, formation = shot.y - stride, self.formation
        in_the_open = top >= FIELD_TOP and shot.y < SHIELD_TOP
        near_invaders = formation.is_in_the_way(shot.x, top)
        if in_the_open and not near_invaders:
            shot.y, shot.flown = top, shot.flown + stride
            return True
        for y in range(shot.y, top - 1, -1):
            if y < 0 or (y >= SHIELD_TOP and self.shields.stop(shot.x, y)):
                if self.phase == "playing":  # between waves there is nothing to miss
                    self.scoring.miss()
                return False
            if near_invaders and (invader := formation.at(shot.x, y)):
                formation.kill(invader)
                points = self.scoring.kill_invader(invader.rank)
                self._award(Blast(*self._middle_of(invader), points, self.now), tick)
                return False
            if self.saucer.heading and self.saucer.covers(shot.x, y):
                self.saucer.leave()
                x, points = self.saucer.left + SAUCER_WIDTH // 2, self.scoring.kill_saucer()
                self._award(Blast(x, 3, points, self.now, saucer=True), tick)
                return False
        shot.y, shot.flown = top, shot.flown + stride
        return True

    def _fall(self, bomb: Shot, tick: Tick) -> bool:
        """Move one of the invaders' shots, and return whether it is still flying."""
        for y in range(bomb.y, bomb.y + self._stride(self.bomb_speed) + 1):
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

    def _award(self, blast: Blast, tick: Tick) -> None:
        self.score = min(self.score + blast.points, self.scoring.top_score)
        self.blasts.append(blast)
        tick.tone(sounds.SAUCER_HIT if blast.saucer and self._all_sounds else sounds.KILL)
        if self.scoring.claim_life(self.score):
            self.lives, self.extra_life_at = min(self.lives + 1, MOST_LIVES), self.now
            tick.effect(sounds.EXTRA_LIFE)

    def _lose_life(self, tick: Tick) -> None:
        if self.phase != "hit":  # a cannon is lost only once, whatever else strikes it
            self.lives -= 1
            self.scoring.lose_life()
            self._enter("hit")
            tick.tone(sounds.LOST_LIFE)

    def _muster(self, wave: int) -> None:
        self.wave = wave
        self.formation = Formation(
            wave, self.rows(wave), self._speed, drop=self._drop, quickening=self._quickening
        )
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
