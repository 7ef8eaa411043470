"""The screens: opening, level, play, pause, win and lose."""

from duocade_kit import (
    BLUE,
    CYAN,
    GREEN,
    LARGE,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    Canvas,
    Screens,
    draw_card,
    draw_invitation,
    draw_pause,
)

from . import scene, sprites
from .archer import HAND, NOCKED
from .field import WIDTH, Kind
from .levels import FIRST_WITH_MONSTERS, FIRST_WITH_ROCKS
from .rules import BowAndArrow

_MIDDLE = WIDTH // 2
_HINTS = {1: "POP THEM!", FIRST_WITH_ROCKS: "MISS ROCKS", FIRST_WITH_MONSTERS: "DODGE BATS"}
_MISHAPS = {None: "NO ARROWS!", Kind.ROCK: "HIT A ROCK!", Kind.MONSTER: "BITTEN!"}


def draw(game: BowAndArrow, screens: Screens) -> None:
    matrix = screens.matrix
    if game.phase == "opening":
        _opening(matrix, game)
    elif game.over:
        _ending(matrix, game)
    else:
        scene.draw_backdrop(matrix, game.now)
        scene.draw_field(matrix, game)
        if game.phase == "level":
            _level(matrix, game)
        elif game.now - game.hurt_at < scene.HURT_TICKS:
            matrix.text(_MIDDLE + 4, 9, _MISHAPS[game.hurt_by], RED, align="centre")
    draw_pause(screens)
    scene.draw_figures(matrix, game)


def _opening(matrix: Canvas, game: BowAndArrow) -> None:
    matrix.text(_MIDDLE, 10, "BOW AND", YELLOW, font=LARGE, align="centre")
    matrix.text(_MIDDLE, 19, "ARROW", RED, font=LARGE, align="centre")

    # The archer shows how it is done, over and over.
    top, head = 31, NOCKED + max(game.now % 150 - 60, 0)
    matrix.sprite(2, top, sprites.ARCHER_READY if head == NOCKED else sprites.ARCHER_LOOSED)
    for place, colour in enumerate(sprites.BALLOON_COLOURS):
        x = 25 + 9 * place
        if head < x:
            scene.draw_balloon(matrix, x, top + 1 + (game.now // 20 + place) % 2, colour)
        elif head < x + 12:
            scene.draw_burst(matrix, x + 2, top + HAND, head - x, colour)
    scene.draw_arrow(matrix, head + 2, top + HAND)
    matrix.fill(0, top + sprites.ARCHER_READY.height, WIDTH, 1, GREEN)

    if game.best:
        matrix.text(_MIDDLE, 47, f"BEST {game.best}", CYAN, align="centre")
    draw_invitation(matrix, 56 if game.best else 51, game.now)


def _level(matrix: Canvas, game: BowAndArrow) -> None:
    left, width = 12, 50  # clear of the archer, who can already move
    middle = left + width // 2
    draw_card(matrix, left, 10, width, 29, BLUE)
    matrix.text(middle, 13, f"LEVEL {game.level.number}", YELLOW, font=LARGE, align="centre")
    matrix.text(middle, 23, f"REACH {game.level.target}", GREEN, align="centre")
    hint = "LAST ONE!" if game.level is game.levels[-1] else "FASTER!"
    matrix.text(middle, 31, _HINTS.get(game.level.number, hint), WHITE, align="centre")


def _ending(matrix: Canvas, game: BowAndArrow) -> None:
    age = game.now - game.since
    if game.winner:
        for place, colour in enumerate(sprites.BALLOON_COLOURS):
            y = 64 - (age // 4 + 17 * place + 20) % 68
            scene.draw_balloon(matrix, (1, 58)[place % 2], y, colour)
    title, colour = ("YOU WIN!", GREEN) if game.winner else ("GAME OVER", RED)
    matrix.text(_MIDDLE + 1, 10, title, colour, font=LARGE, align="centre")
    matrix.sprite(_MIDDLE - 5, 20, sprites.TROPHY if game.winner else sprites.BROKEN_HEART)
    matrix.text(_MIDDLE, 32, f"{game.score}", YELLOW, font=LARGE, align="centre")
    if game.score > game.best:
        matrix.text(_MIDDLE, 44, "NEW BEST!", (CYAN, MAGENTA)[age // 30 % 2], align="centre")
    elif game.best:
        matrix.text(_MIDDLE, 44, f"BEST {game.best}", CYAN, align="centre")
    draw_invitation(matrix, 55, age)
