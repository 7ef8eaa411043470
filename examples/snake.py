"""Snake: eat apples, grow longer and faster, and keep clear of your own tail."""

from collections import deque

import duocade_kit as kit

Cell = tuple[int, int]

SPEED = kit.Number("speed", 6, "cells a second, at first", low=2, high=15)
WALLS = kit.Choice("walls", "solid", "whether the edges kill or wrap", choices=("solid", "wrap"))

BEGIN = kit.Sound("snake/begin", kit.tune("G4 C5 E5 G5:2", beat=0.07, wave="triangle"))
BITE = kit.Sound("snake/bite", (kit.Note(0, 0.08, 440, slide_to=990),))
GLINT = kit.Sound("snake/glint", kit.tune("B6 E7 B6 E7", beat=0.04, wave="sine"))
FEAST = kit.Sound("snake/feast", kit.tune("E5 G#5 B5 E6:3", beat=0.05))
CRASH = kit.Sound("snake/crash", kit.tune("G3 E3 C3:4", beat=0.08, wave="noise"))
RECORD = kit.Sound("snake/record", kit.tune("C5 E5 G5 C6:2 G5 C6:4", beat=0.1, start=0.6))

COLUMNS, ROWS = 15, 13
CELLS = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
AXES = {"stick_x": (1, 0), "stick_y": (0, -1)}  # the way in which each grows
PUSHED = kit.AXIS_CENTRE // 2
FINE = 6 * kit.TICKS_PER_SECOND  # parts of a cell, so that a pace is in sixths of a cell a second
GOLD_EVERY, GOLD_POINTS, GOLD_TICKS = 5, 5, kit.ticks(seconds=4)


class Snake(kit.Rules):
    def __init__(self, setup: kit.Setup) -> None:
        self.random = setup.random
        self.speed, self.walls = setup.option(SPEED), setup.option(WALLS)
        self.best = setup.best(self.walls)
        self.body: deque[Cell] = deque((x, 8) for x in range(5, 1, -1))  # the head is first
        self.way, self.leans = (1, 0), dict.fromkeys(AXES, 0)
        self.turns: deque[Cell] = deque()
        self.apple: Cell | None = (11, 8)
        self.gold: Cell | None = None
        self.score = self.apples = self.crawled = self.gold_left = self.now = self.ended = 0

    def step(self, tick: kit.Tick) -> None:
        self.now = tick.number
        if self.phase == "opening" and tick.starts(since=0):
            self.phase = "playing"
            tick.effect(BEGIN)
        elif self.phase == "playing":
            self.steer(tick)
            self.gold_left = max(self.gold_left - 1, 0)
            self.gold = self.gold if self.gold_left else None
            self.crawled += 6 * self.speed + min(self.apples, 36)
            if self.crawled >= FINE:
                self.crawled -= FINE
                self.move(tick)

    def steer(self, tick: kit.Tick) -> None:
        """Read the events, since `tick.stick` misses a flick that is over within the tick."""
        for axis, value, _ in tick.events:
            if axis in AXES:
                lean = (value >= kit.AXIS_CENTRE + PUSHED) - (value <= kit.AXIS_CENTRE - PUSHED)
                if lean and lean != self.leans[axis]:
                    self.turn((lean * AXES[axis][0], lean * AXES[axis][1]))
                self.leans[axis] = lean

    def turn(self, way: Cell) -> None:
        """Two turns may wait, so that a quick U-turn loses neither half."""
        x, y = self.turns[-1] if self.turns else self.way
        if way not in ((x, y), (-x, -y)) and len(self.turns) < 2:
            self.turns.append(way)

    def beside(self, cell: Cell, way: Cell) -> Cell | None:
        """The next cell that way, unless a wall or the snake is there. The tail makes room."""
        x, y = cell[0] + way[0], cell[1] + way[1]
        there = (x % COLUMNS, y % ROWS)
        walled = self.walls == "solid" and there != (x, y)
        return None if walled or (there in self.body and there != self.body[-1]) else there

    def move(self, tick: kit.Tick) -> None:
        self.way = self.turns.popleft() if self.turns else self.way
        head = self.beside(self.body[0], self.way)
        if head is None:
            tick.effect(CRASH)
            self.end(tick)
            return
        self.body.appendleft(head)
        if head == self.gold:
            self.score, self.gold, self.gold_left = self.score + GOLD_POINTS, None, 0
            tick.effect(FEAST)
        if head == self.apple:
            self.eat(tick)
        else:
            self.body.pop()

    def eat(self, tick: kit.Tick) -> None:
        self.score, self.apples = self.score + 1, self.apples + 1
        tick.effect(BITE)
        self.apple = self.free_cell()
        if self.apple is None:
            self.end(tick)
        elif self.apples % GOLD_EVERY == 0:
            self.gold, self.gold_left = self.free_cell(), GOLD_TICKS
            tick.effect(GLINT)

    def free_cell(self) -> Cell | None:
        taken = {*self.body, self.apple, self.gold}
        free = [cell for cell in CELLS if cell not in taken]
        return self.random.choice(free) if free else None

    def end(self, tick: kit.Tick) -> None:
        self.phase, self.over, self.ended = "over", True, self.now
        if self.score > self.best:
            tick.effect(RECORD)

    def facts(self) -> list[kit.Fact]:
        snake: kit.Fact = [self.body, self.way, self.turns, self.crawled]
        return [self.phase, snake, self.apple, self.gold, self.gold_left, self.score]

    def scores(self) -> list[int]:
        return [self.score]

    def entries(self) -> list[kit.Entry]:
        return [kit.Entry(1, self.score, board=self.walls)]


CELL, LEFT, TOP = 4, 2, 10
HEDGE, BRICK, GOLD, WITHERED = 0x0A2412, 0xB05828, 0xFFC820, 0x903030
SCALES = (0x50F050, 0x50F050, 0x18B060)
APPLE = kit.Sprite(".g. rrr rrr")
NUGGET = kit.Sprite(".o. owo .o.", {"o": GOLD, "w": kit.WHITE})
HEAD_ACROSS, HEAD_UPRIGHT = kit.Sprite("yby yyy yby"), kit.Sprite("yyy byb yyy")
LAWN = kit.Sprite(  # made once: one sprite is far quicker to draw than a hundred boxes
    " ".join(
        "".join("ab"[(x + y // CELL) % 2] * CELL for x in range(COLUMNS))
        for y in range(ROWS * CELL)
    ),
    {"a": HEDGE, "b": 0x04140A},
)


def corner(cell: Cell) -> tuple[int, int]:
    return LEFT + cell[0] * CELL, TOP + cell[1] * CELL


def draw(rules: Snake, screens: kit.Screens) -> None:
    matrix = screens.matrix
    matrix.text(1, 1, rules.score)
    matrix.text(63, 1, f"BEST {max(rules.best, rules.score)}", kit.CYAN, align="right")
    matrix.outline(0, 8, 64, 56, BRICK if rules.walls == "solid" else HEDGE)
    matrix.sprite(LEFT, TOP, LAWN)
    if rules.apple:
        matrix.sprite(*corner(rules.apple), APPLE)
    if rules.gold and not rules.over:
        matrix.sprite(*corner(rules.gold), NUGGET, GOLD if rules.now // 8 % 2 else None)
        matrix.fill(0, 7, 64 * rules.gold_left // GOLD_TICKS, 1, GOLD)
    draw_snake(rules, matrix)
    if rules.phase == "opening":
        draw_title(matrix, "SNAKE", SCALES[0], rules.now)
    elif rules.over and rules.now - rules.ended > kit.ticks(ms=600):
        draw_title(matrix, "NEW BEST" if rules.score > rules.best else "OUCH!", GOLD, rules.now)
    kit.draw_pause(screens)


def draw_snake(rules: Snake, matrix: kit.Canvas) -> None:
    last_x, last_y = corner(rules.body[0])
    for number, cell in enumerate(rules.body):
        withered = rules.over and number < (rules.now - rules.ended) // 2
        colour = WITHERED if withered else SCALES[number % len(SCALES)]
        x, y = corner(cell)
        matrix.fill(x, y, 3, 3, colour)
        if abs(x - last_x) + abs(y - last_y) == CELL:  # no joint where it wraps
            matrix.fill((x + last_x) // 2, (y + last_y) // 2, 3, 3, colour)
        last_x, last_y = x, y
    matrix.sprite(*corner(rules.body[0]), HEAD_ACROSS if rules.way[0] else HEAD_UPRIGHT)


def draw_title(matrix: kit.Canvas, title: str, colour: int, now: int) -> None:
    kit.draw_card(matrix, 5, 14, 54, 23, colour)
    matrix.text(32, 17, title, colour, font=kit.LARGE, align="centre")
    kit.draw_invitation(matrix, 29, now)


class Forager:
    """A bot: it takes the shortest way to food that leaves it room for its whole length."""

    def __init__(self, seat: int, random: kit.Random) -> None:
        self.head: Cell | None = None

    def play(self, rules: Snake, hands: kit.Hands) -> None:
        if rules.phase == "opening":
            hands.tap("start")
        elif rules.body[0] != self.head:  # one decision a cell
            self.head = rules.body[0]
            hands.steer(*min(WAYS, key=lambda way: self.cost(rules, way)))

    def cost(self, rules: Snake, way: Cell) -> tuple[int, int]:
        first = rules.beside(rules.body[0], way)
        distances = {first: 0} if first else {}
        queue = deque(distances)
        while queue:
            cell = queue.popleft()
            for there in (rules.beside(cell, onward) for onward in WAYS):
                if there and there not in distances:
                    distances[there] = distances[cell] + 1
                    queue.append(there)
        room = len(CELLS) if rules.body[-1] in distances else len(distances)
        food = rules.gold or rules.apple or rules.body[0]
        return max(len(rules.body) - room, 0), distances.get(food, len(CELLS))


GAME: kit.Game[Snake] = kit.Game(
    name="snake",
    title="Snake",
    about="Eat, grow, and keep clear of your tail",
    rules=Snake,
    options=[SPEED, WALLS],
    controls={"stick_x": "turn", "stick_y": "turn", "start": "start"},
    draw=draw,
    displays=["matrix"],
    sounds=[BEGIN, BITE, GLINT, FEAST, CRASH, RECORD],
    bots={"forager": Forager},
)
