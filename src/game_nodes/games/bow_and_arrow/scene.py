"""Draws the field of play and the line of figures above it."""

from duocade_kit import BLACK, BLUE, CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, Canvas, ticks

from . import sprites
from .archer import HAND, NOCKED
from .field import ATTACKERS, BOTTOM, HAZARDS, TOP, WIDTH, Kind, Thing
from .rules import BALLOON_POINTS, LIVES, BowAndArrow

HURT_TICKS = ticks(seconds=1)
_TWANG_TICKS = 6
_SCATTER_TICKS, _POINTS_TICKS = 12, 40


def draw_backdrop(matrix: Canvas, now: int) -> None:
    for start, y, slowness in ((30, 16, 50), (66, 30, 35)):
        matrix.sprite((start - now // slowness) % (WIDTH + 12) - 12, y, sprites.CLOUD)
    matrix.fill(0, BOTTOM, WIDTH, 1, GREEN)


def draw_field(matrix: Canvas, game: BowAndArrow) -> None:
    if game.sky.gusting:
        for x in range(19, WIDTH, 7):
            matrix.fill(x, BOTTOM - 4 - (2 * game.now + x * x) % (BOTTOM - TOP), 1, 4, BLUE)
    for thing in sorted(game.sky.things, key=lambda thing: thing.kind):  # dangers in front
        _draw_thing(matrix, thing, game.now)
    _draw_wrecks(matrix, game)
    _draw_archer(matrix, game)
    for arrow in game.arrows:
        draw_arrow(matrix, arrow.x, arrow.y)


def draw_figures(matrix: Canvas, game: BowAndArrow) -> None:
    """Show score, lives and arrows, over a bar that fills on the way to the level's target."""
    matrix.fill(0, 0, WIDTH, TOP - 1, BLACK)
    matrix.text(1, 0, f"{game.score:03}", YELLOW)
    for life in range(LIVES):
        matrix.sprite(22 + 6 * life, 0, sprites.HEART if life < game.lives else sprites.LOST_HEART)
    matrix.sprite(49, 0, sprites.QUIVER)
    matrix.text(WIDTH - 1, 0, str(game.quiver), CYAN if game.quiver > 3 else RED, align="right")
    at_risk = game.misses and game.misses + 1 == game.miss_limit
    filled = WIDTH - WIDTH * game.points_to_go // game.levels.points
    matrix.fill(0, TOP - 2, WIDTH, 1, BLUE)
    matrix.fill(0, TOP - 2, filled, 1, RED if at_risk else GREEN)


def draw_balloon(matrix: Canvas, x: int, y: int, colour: int) -> None:
    matrix.sprite(x, y, sprites.BALLOONS[colour][y // 4 % 2])


def draw_arrow(matrix: Canvas, head_x: int, y: int) -> None:
    matrix.sprite(head_x + 1 - sprites.ARROW.width, y, sprites.ARROW)


def draw_burst(matrix: Canvas, x: int, y: int, age: int, colour: int) -> None:
    """Scatter a ring of eight sparks."""
    radius = 2 + age // 3
    slant = radius * 3 // 4
    for dx, dy in ((radius, 0), (0, radius), (slant, slant), (slant, -slant)):
        for side in (1, -1):
            matrix.dot(x + side * dx, y + side * dy, colour if age > 1 else WHITE)


def _draw_wrecks(matrix: Canvas, game: BowAndArrow) -> None:
    """Scatter what was hit. The last hit that was worth more than a plain balloon says so."""
    prize = None
    for wreck in game.wrecks:
        thing, age = wreck.thing, game.now - wreck.tick
        if age >= _POINTS_TICKS:
            continue
        x, y = thing.left + thing.width // 2, thing.top + thing.height // 2
        if age < _SCATTER_TICKS:
            draw_burst(matrix, x, y, age, _colour_of(thing))
        if wreck.points > BALLOON_POINTS:
            prize = (min(max(x, 8), WIDTH - 8), max(y - 8 - age // 8, TOP), f"+{wreck.points}")
    if prize:
        matrix.text(*prize, align="centre")


def _draw_thing(matrix: Canvas, thing: Thing, now: int) -> None:
    if thing.kind is Kind.BALLOON:
        draw_balloon(matrix, thing.left, thing.top, _colour_of(thing))
    else:
        pictures = sprites.THINGS[thing.kind]
        matrix.sprite(thing.left, thing.top, pictures[now // 8 % len(pictures)])


def _colour_of(thing: Thing) -> int:
    if thing.kind is Kind.BALLOON:
        colours = sprites.BALLOON_COLOURS
        return colours[(thing.left + thing.dy) % len(colours)]
    return WHITE if thing.kind in HAZARDS else MAGENTA if thing.kind in ATTACKERS else YELLOW


def _draw_archer(matrix: Canvas, game: BowAndArrow) -> None:
    top, hurt_for, loosed_for = game.archer.top, game.now - game.hurt_at, game.now - game.loosed_at
    flash = RED if hurt_for < HURT_TICKS and hurt_for // 10 % 2 == 0 else None
    if game.quiver and loosed_for >= _TWANG_TICKS:
        matrix.sprite(0, top, sprites.ARCHER_READY, flash)
        draw_arrow(matrix, NOCKED, top + HAND)
    else:
        matrix.sprite(0, top, sprites.ARCHER_LOOSED, flash)
    if loosed_for < 2:
        matrix.fill(NOCKED + loosed_for, top + HAND - 1, 1, 3, WHITE)
