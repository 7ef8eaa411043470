"""One level's balloons, rocks and monsters: when they come, and where they go."""

from duocade_kit import Random

from . import archer
from .field import BOTTOM, PIXEL, SIZES, TOP, WIDTH, Kind, Thing
from .levels import Level

# Pixels a second at a pace of 100.
BALLOON_SPEED, ROCK_SPEED, MONSTER_SPEED = 12, 8, 24
# The least and most ticks from one to the next at a pace of 100.
GAPS = {Kind.BALLOON: (25, 55), Kind.ROCK: (260, 420), Kind.MONSTER: (200, 360)}

LANES = (22, 29, 36, 43, 50, 57)
# What each lane adds to a stray balloon's speed, so that neighbours drift in and out of line.
UPDRAUGHTS = (1, -2, 2, -1, 3, 0)
# Level 1's sets: how far each lane's balloon starts below the ground.
SETS = (
    (0, 3, 6, 9, 12, 15),
    (8, 4, 0, 0, 4, 8),
    (0, 7, 0, 7, 0, 7),
    (15, 12, 9, 6, 3, 0),
    (0, 0, 0, 0, 0, 0),
)


class Sky:
    def __init__(self, level: Level, random: Random) -> None:
        self.level = level
        self.things: list[Thing] = []
        self._random = random
        self._sets_sent = 0
        self._waits = dict.fromkeys(GAPS, 0) | {Kind.MONSTER: GAPS[Kind.MONSTER][0] * 100}
        self._last_lane = 0

    def step(self, archer_top: int) -> None:
        for thing in self.things:
            thing.x += thing.dx
            thing.y += thing.dy
        self.things = [thing for thing in self.things if not _has_left(thing)]
        if self.level.orderly:
            if not self.things:
                self._send_set()
        elif self._is_due(Kind.BALLOON):
            self._send_balloon()
        if self.level.has_rocks and self._is_due(Kind.ROCK):
            self._send_rock()
        if self.level.has_monsters and self._is_due(Kind.MONSTER):
            self._send_monster(archer_top)

    def facts(self) -> list[int]:
        facts = [self._sets_sent, self._last_lane, *self._waits.values(), len(self.things)]
        for thing in self.things:
            facts += (thing.kind, thing.x, thing.y, thing.dx, thing.dy)
        return facts

    def _is_due(self, kind: Kind) -> bool:
        self._waits[kind] -= self.level.pace
        if self._waits[kind] > 0:
            return False
        self._waits[kind] = self._random.between(*GAPS[kind]) * 100
        return True

    def _send_set(self) -> None:
        rise = self.level.speed(BALLOON_SPEED)
        for lane, depth in zip(LANES, SETS[self._sets_sent % len(SETS)], strict=True):
            self.things.append(Thing(Kind.BALLOON, lane, BOTTOM + depth, dy=-rise))
        self._sets_sent += 1

    def _send_balloon(self) -> None:
        lane = self._random_lane()
        rise = self.level.speed(BALLOON_SPEED + UPDRAUGHTS[LANES.index(lane)])
        self.things.append(Thing(Kind.BALLOON, lane, BOTTOM, dy=-rise))

    def _send_rock(self) -> None:
        top = TOP - SIZES[Kind.ROCK][1]
        fall = self.level.speed(ROCK_SPEED)
        self.things.append(Thing(Kind.ROCK, self._random_lane(), top, dy=fall))

    def _send_monster(self, archer_top: int) -> None:
        """Send it straight at where the archer now stands."""
        height = SIZES[Kind.MONSTER][1]
        aim = archer_top + (archer.HEIGHT - height) // 2
        top = self._random.between(max(aim - 16, TOP), min(aim + 16, BOTTOM - height))
        speed = self.level.speed(MONSTER_SPEED)
        climb = (aim - top) * speed // (WIDTH - archer.WIDTH)
        self.things.append(Thing(Kind.MONSTER, WIDTH, top, -speed, climb))

    def _random_lane(self) -> int:
        """Never the same twice running, so that one balloon does not hide the next."""
        self._last_lane = self._random.choice([x for x in LANES if x != self._last_lane])
        return self._last_lane


def _has_left(thing: Thing) -> bool:
    if thing.dx:
        return thing.x < -thing.width * PIXEL
    return thing.y >= BOTTOM * PIXEL if thing.dy > 0 else thing.y < (TOP - thing.height) * PIXEL
