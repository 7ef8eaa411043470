"""The screens: start, battle, next wave, pause and game over."""

from duocade_kit import BLACK, LARGE, PAUSES, Canvas, Screens, Strip, play_again, seat_labels

from . import scene, sprites
from .layout import FIELD_TOP, SAUCER_LANE, WIDTH
from .rules import SpaceInvaders
from .scoring import ROW_POINTS
from .shields import Shields

_MIDDLE = WIDTH // 2


def draw(game: SpaceInvaders, screens: Screens) -> None:
    lcd, name = screens.lcd, seat_labels(screens.seats[:1])[0]
    if screens.paused:  # the battle is hidden, so that a pause is no time to plan in
        _card(lcd, *PAUSES[screens.paused])
    elif game.phase == "opening":
        _opening(lcd, game)
    else:
        scene.draw_battle(lcd, game)
        if game.phase == "cleared":
            _card(lcd, f"WAVE {game.wave + 1}", "GET READY")
        elif game.over:
            _game_over(lcd, game)
    scene.draw_figures(lcd, game)
    if game.phase == "opening" and game.best and not (name and game.now // 240 % 2):
        lcd.text(_MIDDLE, 1, record(game), align="centre")
    elif name:
        draw_name(
            Strip(lcd, SAUCER_LANE.start + 2, 1, 2 * (_MIDDLE - SAUCER_LANE.start - 2)), game, name
        )


def draw_name(lane: Strip, game: SpaceInvaders, name: str) -> None:
    """Write the player's name in the saucer's lane, if that is free. In play it does not slide."""
    if name and scene.lane_is_free(game) and not scene.notice_of(game):
        at_rest = game.over or game.phase == "opening"
        lane.write(name, age=at_rest * (game.now - game.since), centred=True)


def record(game: SpaceInvaders) -> str:
    return "NEW BEST!" if game.score > game.best else f"BEST {game.best:04}"


def _opening(lcd: Canvas, game: SpaceInvaders) -> None:
    """Show the title, and the rows, shields and cannon that the switches select."""
    switches, rows = game.switches, game.rows(1)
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
    _invite(lcd, 41, game.now, "PRESS START")
    scene.draw_shields(lcd, Shields(standing=switches.shields))
    scene.draw_cannon(lcd, game)


def _game_over(lcd: Canvas, game: SpaceInvaders) -> None:
    _card(lcd, "GAME OVER", f"WAVE {game.wave}  {record(game)}", height=34)
    age = game.now - game.since
    _invite(lcd, 37, age, play_again(age))


def _card(lcd: Canvas, title: str, line: str, height: int = 26) -> None:
    left, top, width = 20, 12, WIDTH - 40
    lcd.fill(left - 2, FIELD_TOP, width + 4, top + height + 2 - FIELD_TOP, BLACK)
    lcd.outline(left, top, width, height)
    lcd.fill(left, top, width, 13)
    lcd.text(_MIDDLE, top + 3, title, BLACK, font=LARGE, align="centre")
    lcd.text(_MIDDLE, top + 17, line, align="centre")


def _invite(lcd: Canvas, y: int, age: int, text: str) -> None:
    if age % 60 < 45:
        lcd.text(_MIDDLE, y, text, align="centre")
