"""Draws the battle, and the band of figures above it."""

from duocade_kit import BLACK, CYAN, RED, SMALL, WHITE, YELLOW, Canvas

from ..layout import CANNON_TOP, FIELD_TOP, SAUCER_LANE, SHIELD_TOP
from ..rules import SpaceInvaders
from ..scene import BLAST_TICKS, BONUS_TICKS, FLASH_TICKS, notice_of
from ..shields import LEFTS, SHIELD_WIDTH, Shields
from . import sprites

# From the head back.
_SHOT = (WHITE, CYAN, 0x0090A0, 0x005060)
_BOMB = (0xFF9090, RED, 0xB00000, 0x700000)
_LANE = range(SAUCER_LANE.start // 2, SAUCER_LANE.stop // 2)


def draw_battle(matrix: Canvas, game: SpaceInvaders) -> None:
    formation = game.formation
    for invader in formation.invaders:
        x, odd = divmod(formation.x + invader.left, 2)
        sprite = sprites.INVADERS[invader.rank][formation.picture][odd]
        matrix.sprite(x, formation.y + invader.top, sprite)
    if game.saucer.heading:
        _draw_saucer(matrix, game.saucer.left)
    draw_shields(matrix, game.shields)
    draw_cannon(matrix, game)
    if game.phase in ("playing", "cleared"):
        _draw_shots(matrix, game)
    _draw_blasts(matrix, game)


def draw_figures(matrix: Canvas, game: SpaceInvaders) -> None:
    """Show the score and the lives, over whatever is passing behind them."""
    score = f"{game.score:04}"
    matrix.fill(0, 0, SMALL.width(score) + 1, 6, BLACK)
    matrix.text(0, 0, score)
    if notice := notice_of(game):
        matrix.text(37, 0, notice, YELLOW, align="centre")
    matrix.sprite(_LANE.stop, 0, sprites.LIFE)
    matrix.text(matrix.width, 0, str(game.lives), CYAN, align="right")


def draw_shields(matrix: Canvas, shields: Shields) -> None:
    for left in LEFTS:
        first, last = left // 2, (left + SHIELD_WIDTH - 1) // 2
        columns = bytes(shields.columns[2 * first : 2 * last + 2])
        matrix.sprite(first, SHIELD_TOP, sprites.shield(columns))


def draw_cannon(matrix: Canvas, game: SpaceInvaders) -> None:
    x, wrecked = game.cannon.muzzle // 2, game.phase in ("hit", "game_over")
    if wrecked:
        sprite = sprites.WRECK[0 if game.over else game.now // 6 % 2]
    else:
        sprite = sprites.cannon(game.cannon.width)
    matrix.sprite(x - sprite.width // 2, CANNON_TOP, sprite)
    if not wrecked and game.now - game.fired_at < FLASH_TICKS:
        matrix.sprite(x - 2, CANNON_TOP - 1, sprites.FLASH[game.now > game.fired_at])


def _draw_saucer(matrix: Canvas, left: int) -> None:
    """Show only the part that can be hit."""
    sprite = sprites.SAUCER[left // 4 % 2]
    matrix.sprite(left // 2, FIELD_TOP - 1 - sprite.height, sprite)
    for x in (0, _LANE.stop):
        matrix.fill(x, 0, _LANE.start, FIELD_TOP, BLACK)


def _draw_shots(matrix: Canvas, game: SpaceInvaders) -> None:
    for shots, colours, backwards in ((game.shots, _SHOT, 1), (game.bombs, _BOMB, -1)):
        for shot in shots:
            for behind, colour in enumerate(colours[: 1 + shot.flown]):
                matrix.dot(shot.x // 2, shot.y + backwards * behind, colour)


def _draw_blasts(matrix: Canvas, game: SpaceInvaders) -> None:
    for x, y, points, tick, saucer in game.blasts:
        age = game.now - tick
        if age < BLAST_TICKS:
            sprite = sprites.BLAST[age * 2 // BLAST_TICKS]
            matrix.sprite(x // 2 - sprite.width // 2, y - sprite.height // 2, sprite)
        elif saucer and age < BONUS_TICKS:
            in_sight = min(max(x // 2, _LANE.start + 18), _LANE.stop - 11)
            matrix.text(in_sight, 1, f"+{points}", YELLOW, align="centre")
