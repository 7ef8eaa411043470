"""The screens: start, battle, next wave, pause and game over."""

from duocade_kit import BLACK, LARGE, PAUSES, Canvas, Screens

from . import scene, sprites
from .layout import FIELD_TOP, WIDTH
from .rules import SpaceInvaders
from .scoring import ROW_POINTS
from .shields import Shields

_MIDDLE = WIDTH // 2


def draw(game: SpaceInvaders, screens: Screens) -> None:
    lcd = screens.lcd
    if game.phase == "opening":
        _opening(lcd, game)
    else:
        scene.draw_battle(lcd, game)
    if game.phase == "cleared":
        _card(lcd, f"WAVE {game.wave + 1}", "GET READY")
    elif game.over:
        _game_over(lcd, game)
    if screens.paused:
        _card(lcd, *PAUSES[screens.paused])
    scene.draw_figures(lcd, game)


def record(game: SpaceInvaders) -> str:
    return "NEW BEST!" if game.score > game.best else f"BEST {game.best:04}"


def _opening(lcd: Canvas, game: SpaceInvaders) -> None:
    """Show the title, and the rows, shields and cannon that the switches select."""
    switches, rows = game.switches, game.rows(1)
    if game.best:
        lcd.text(_MIDDLE, 1, record(game), align="centre")
    lcd.fill(0, 9, WIDTH, 11)
    lcd.text(_MIDDLE, 11, "SPACE INVADERS", BLACK, font=LARGE, align="centre")
    for rank in range(rows):
        sprite = sprites.INVADERS[rank][game.now // 30 % 2]
        x = _MIDDLE + (14 if game.scoring.by_row else 8) * (2 * rank + 1 - rows)
        if game.scoring.by_row:
            lcd.text(x + 2, 24, ROW_POINTS[rank])
            x -= 5
        lcd.sprite(x - sprite.width // 2, 23, sprite)
    shields = "SHIELDS" if switches.shields else "NO SHIELDS"
    chosen = f"{rows} ROWS  CANNON {switches.cannon_width}  {shields}"
    lcd.text(_MIDDLE, 33, chosen, align="centre")
    _invite(lcd, 41, game.now)
    scene.draw_shields(lcd, Shields(standing=switches.shields))
    scene.draw_cannon(lcd, game)


def _game_over(lcd: Canvas, game: SpaceInvaders) -> None:
    _card(lcd, "GAME OVER", f"WAVE {game.wave}  {record(game)}", height=34)
    _invite(lcd, 37, game.now - game.since)


def _card(lcd: Canvas, title: str, line: str, height: int = 26) -> None:
    left, top, width = 20, 12, WIDTH - 40
    lcd.fill(left - 2, FIELD_TOP, width + 4, top + height + 2 - FIELD_TOP, BLACK)
    lcd.outline(left, top, width, height)
    lcd.fill(left, top, width, 13)
    lcd.text(_MIDDLE, top + 3, title, BLACK, font=LARGE, align="centre")
    lcd.text(_MIDDLE, top + 17, line, align="centre")


def _invite(lcd: Canvas, y: int, age: int) -> None:
    if age % 60 < 45:
        lcd.text(_MIDDLE, y, "PRESS START", align="centre")
