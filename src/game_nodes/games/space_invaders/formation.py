"""One wave of invaders, and its march."""

from typing import NamedTuple

from .layout import FIELD_TOP, SHIELD_TOP, WIDTH

COLUMNS, PITCH = 8, 13
FRONT_WIDTH, REAR_WIDTH, INVADER_HEIGHT = 10, 8, 7
ROW_PITCH = 8
EFFORT_EACH = 150  # at a pace of 100, each invader adds a tick and a half to a step
FEWEST = 4  # the cap: fewer invaders than this step no more often
FASTER_BY = 20  # percent of wave 1's pace, at each wave
QUICKENS_EVERY = 15  # ticks, by one percent of the wave's first pace, if the march quickens


class Invader(NamedTuple):
    """An invader, as its place in the formation. Rank 0 is the front row."""

    rank: int
    column: int
    left: int
    top: int
    width: int


class Formation:
    def __init__(
        self, wave: int, rows: int, speed: int, *, drop: int = ROW_PITCH, quickening: bool = False
    ) -> None:
        self._drop, self._quickening = drop, quickening
        self._first_pace = speed * (100 + FASTER_BY * (wave - 1)) // 100
        self.invaders = [_recruit(row, rows, x) for row in range(rows) for x in range(COLUMNS)]
        self._living = (1 << len(self.invaders)) - 1
        self._first_y = min(FIELD_TOP + drop * min(wave - 1, 2), SHIELD_TOP - ROW_PITCH * rows)
        self._measure()
        self.regroup()

    @property
    def bottom(self) -> int:
        """Return the lowest row of pixels that a living invader is on."""
        return self.y + self._depth - 1

    @property
    def effort(self) -> int:
        """Return how much `pace` must add up for one step."""
        return max(self._weight, self.pace)

    @property
    def room(self) -> range:
        """Return the values of `x` from touching the left edge to touching the right."""
        return range(-self._left, WIDTH - self._right + 1)

    def regroup(self) -> None:
        """Send the living back to where the wave began."""
        self.x, self.y, self.heading = 0, self._first_y, 1
        self.picture = self._progress = self._age = 0
        self.pace = self._first_pace

    def march(self) -> None:
        if self._quickening:
            self._age += 1
            self.pace = self._first_pace * (100 + self._age // QUICKENS_EVERY) // 100
        self._progress += self.pace
        if self._progress < self.effort:
            return
        self._progress %= self.effort
        self.picture ^= 1
        if self.x + self.heading in self.room:
            self.x += self.heading
        else:
            self.y += self._drop
            self.heading = -self.heading

    def at(self, x: int, y: int) -> Invader | None:
        x, y = x - self.x, y - self.y
        for invader in self._columns.get(x // PITCH, ()):
            if 0 <= x - invader.left < invader.width and 0 <= y - invader.top < INVADER_HEIGHT:
                return invader
        return None

    def is_in_the_way(self, x: int, y: int) -> bool:
        """Return whether the column of invaders at `x` reaches down to `y`."""
        column = self._columns.get((x - self.x) // PITCH)
        return column is not None and y < self.y + column[-1].top + INVADER_HEIGHT

    def kill(self, invader: Invader) -> None:
        self.invaders.remove(invader)
        self._living ^= 1 << invader.rank * COLUMNS + invader.column
        self._measure()

    def facts(self) -> tuple[int, ...]:
        return (self._living, self.x, self.y, self.heading, self.picture, self._progress)

    def _measure(self) -> None:
        living = self.invaders
        self._columns: dict[int, list[Invader]] = {}  # each from the top row down
        # For each row's rank and top, the left edges of its invaders.
        self.rows: dict[tuple[int, int], tuple[int, ...]] = {}
        for invader in living:
            self._columns.setdefault(invader.column, []).append(invader)
            row = invader.rank, invader.top
            self.rows[row] = (*self.rows.get(row, ()), invader.left)
        self.vanguard = [column[-1] for column in self._columns.values()]
        self._weight = max(len(living), FEWEST) * EFFORT_EACH
        self._left = min((invader.left for invader in living), default=0)
        self._right = max((invader.left + invader.width for invader in living), default=0)
        self._depth = max((invader.top + INVADER_HEIGHT for invader in living), default=0)


def _recruit(row: int, rows: int, column: int) -> Invader:
    rank = rows - 1 - row
    width = REAR_WIDTH if rank else FRONT_WIDTH
    return Invader(
        rank, column, column * PITCH + (FRONT_WIDTH - width) // 2, row * ROW_PITCH, width
    )
