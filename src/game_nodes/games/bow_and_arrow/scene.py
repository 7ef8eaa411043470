"""Draws the field of play and the line of figures above it."""

from duocade_kit import BLACK, BLUE, CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, Canvas, ticks

from . import sprites
from .archer import HAND, NOCKED
from .field import BOTTOM, TOP, WIDTH, Kind, Thing
from .rules import LIVES, BowAndArrow

HURT_TICKS = ticks(seconds=1)
_TWANG_TICKS = 6
_SCATTER_TICKS = 12


def draw_backdrop(matrix: Canvas, now: int) -> None:
    for start, y, slowness in ((30, 16, 50), (66, 30, 35)):
        matrix.sprite((start - now // slowness) % (WIDTH + 12) - 12, y, sprites.CLOUD)
    matrix.fill(0, BOTTOM, WIDTH, 1, GREEN)


def draw_field(matrix: Canvas, game: BowAndArrow) -> None:
    for thing in sorted(game.sky.things, key=lambda thing: thing.kind):  # dangers in front
        _draw_thing(matrix, thing, game.now)
    for thing, tick in game.wrecks:
        if game.now - tick < _SCATTER_TICKS:
            centre = (thing.left + thing.width // 2, thing.top + thing.height // 2)
            draw_burst(matrix, *centre, game.now - tick, _colour_of(thing))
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
    stage = game.levels[0].target
    matrix.fill(0, TOP - 2, WIDTH, 1, BLUE)
    matrix.fill(0, TOP - 2, WIDTH - WIDTH * (game.level.target - game.score) // stage, 1, GREEN)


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


def _draw_thing(matrix: Canvas, thing: Thing, now: int) -> None:
    if thing.kind is Kind.BALLOON:
        draw_balloon(matrix, thing.left, thing.top, _colour_of(thing))
    else:
        sprite = sprites.ROCK if thing.kind is Kind.ROCK else sprites.MONSTER[now // 8 % 2]
        matrix.sprite(thing.left, thing.top, sprite)


def _colour_of(thing: Thing) -> int:
    if thing.kind is Kind.BALLOON:
        colours = sprites.BALLOON_COLOURS
        return colours[(thing.left + thing.dy) % len(colours)]
    return WHITE if thing.kind is Kind.ROCK else MAGENTA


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
