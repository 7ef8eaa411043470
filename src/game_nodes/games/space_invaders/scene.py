"""Draws the battle, and the band of figures above it."""

from functools import lru_cache

from duocade_kit import BLACK, LARGE, SMALL, Canvas

from . import sprites
from .layout import CANNON_TOP, FIELD_TOP, HEIGHT, SAUCER_LANE, SHIELD_TOP, WIDTH
from .rules import SpaceInvaders
from .shields import LEFTS, SHIELD_WIDTH, Shields

_SHOT_TRAIL, _BOMB_TRAIL = 3, 4
FLASH_TICKS, BLAST_TICKS, BONUS_TICKS = 4, 12, 60
EXTRA_LIFE_TICKS = 90


def draw_battle(lcd: Canvas, game: SpaceInvaders) -> None:
    formation = game.formation
    for (rank, top), lefts in formation.rows.items():
        row = sprites.row(rank, formation.picture, lefts)
        lcd.sprite(formation.x + lefts[0], formation.y + top, row)
    if game.saucer.heading:
        lcd.sprite(game.saucer.left, 0, sprites.SAUCER[game.saucer.left // 4 % 2])
    draw_shields(lcd, game.shields)
    draw_cannon(lcd, game)
    if game.phase in ("playing", "cleared"):
        _draw_shots(lcd, game)
    _draw_blasts(lcd, game)


def draw_figures(lcd: Canvas, game: SpaceInvaders) -> None:
    """Show the score and the lives, over whatever is passing behind them."""
    lcd.overlay(_figures(game.score, game.lives), 0, WIDTH)
    if notice := notice_of(game):
        lcd.text(WIDTH // 2, 1, notice, align="centre")


def lane_is_free(game: SpaceInvaders) -> bool:
    """Return whether the saucer's lane has neither the saucer nor its points in it."""
    prize = any(blast.saucer and game.now - blast.tick < BONUS_TICKS for blast in game.blasts)
    return not (game.saucer.heading or prize)


def notice_of(game: SpaceInvaders) -> str:
    """Return what to say in the saucer's lane, while that is free."""
    if game.now - game.extra_life_at < EXTRA_LIFE_TICKS:
        notice = "+1 LIFE"
    else:
        notice = f"X{game.scoring.multiplier}" if game.scoring.multiplier > 1 else ""
    return notice if notice and not game.over and lane_is_free(game) else ""


def draw_shields(lcd: Canvas, shields: Shields) -> None:
    lcd.overlay(_shields(bytes(shields.columns)), 0, WIDTH)


def draw_cannon(lcd: Canvas, game: SpaceInvaders) -> None:
    cannon = game.cannon
    if game.phase in ("hit", "game_over"):
        wreck = sprites.WRECK[0 if game.over else game.now // 6 % 2]
        lcd.sprite(cannon.muzzle - wreck.width // 2, CANNON_TOP, wreck)
        return
    lcd.sprite(cannon.left, CANNON_TOP, sprites.cannon(cannon.width))
    if game.now - game.fired_at < FLASH_TICKS:
        lcd.sprite(cannon.muzzle - 2, CANNON_TOP - 1, sprites.FLASH[game.now > game.fired_at])


# These two change only now and then, so each is drawn once and laid over many frames. There is
# room for the many matches that an agent plays side by side.
@lru_cache(maxsize=128)
def _shields(columns: bytes) -> Canvas:
    lcd = Canvas(WIDTH, HEIGHT)
    for left in LEFTS:
        lcd.sprite(left, SHIELD_TOP, sprites.shield(columns[left : left + SHIELD_WIDTH]))
    return lcd


@lru_cache(maxsize=128)
def _figures(score: int, lives: int) -> Canvas:
    lcd = Canvas(WIDTH, HEIGHT)
    lcd.fill(0, 0, SAUCER_LANE.start, FIELD_TOP, BLACK)
    digits = f"{score:04}"
    font = LARGE if LARGE.width(digits) <= SAUCER_LANE.start else SMALL
    lcd.text(0, 0 if font is LARGE else 1, digits, font=font)
    lcd.fill(SAUCER_LANE.stop, 0, WIDTH, FIELD_TOP, BLACK)
    lcd.sprite(WIDTH - 15, 1, sprites.LIFE)
    lcd.text(WIDTH, 0, str(lives), font=LARGE, align="right")
    return lcd


def _draw_shots(lcd: Canvas, game: SpaceInvaders) -> None:
    for shot in game.shots:
        lcd.fill(shot.x, shot.y, 1, 1 + min(shot.flown, _SHOT_TRAIL))
    for bomb in game.bombs:
        # A gap in its trail tells it from the cannon's.
        for behind in range(1 + min(bomb.flown, _BOMB_TRAIL)):
            if behind != _BOMB_TRAIL - 1:
                lcd.dot(bomb.x, bomb.y - behind)


def _draw_blasts(lcd: Canvas, game: SpaceInvaders) -> None:
    for x, y, points, tick, saucer in game.blasts:
        age = game.now - tick
        if age < BLAST_TICKS:
            sprite = sprites.BLAST[age * 2 // BLAST_TICKS]
            lcd.sprite(x - sprite.width // 2, y - sprite.height // 2, sprite)
        elif saucer and age < BONUS_TICKS:
            in_sight = min(max(x, SAUCER_LANE.start + 10), SAUCER_LANE.stop - 10)
            lcd.text(in_sight, 1, f"+{points}", align="centre")
