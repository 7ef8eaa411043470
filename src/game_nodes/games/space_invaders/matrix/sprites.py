"""The pictures, in colour and half as wide."""

from functools import cache, lru_cache

from duocade_kit import BLACK, CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, Sprite

from ..cannon import in_cannon
from ..layout import CANNON_TOP, HEIGHT, SHIELD_HEIGHT

ORANGE = 0xFF8000
RANK_COLOURS = (YELLOW, MAGENTA, 0x3070FF, ORANGE)
_FIRE = {"w": WHITE, "y": YELLOW, "o": ORANGE, "r": RED}


def _pair(art: str, palette: dict[str, int]) -> tuple[Sprite, ...]:
    """Split two pictures that are drawn side by side."""
    return tuple(Sprite(" ".join(art.split()[side::2]), palette) for side in (0, 1))


# By rank, from the front row back. An invader on an odd column of the field reaches into one more
# pixel, so it has a wider picture for that, and waddles as it marches.
_INVADER_ART = (
    """
    .#.#.  #....#
    .###.  .####.
    #####  .####.
    #w#w#  #w##w#
    #####  ######
    .###.  .#..#.
    .#.#.  #....#
    """,
    """
    #..#  .#.#.
    .##.  .###.
    ####  #####
    w##w  #w#w#
    ####  .###.
    .##.  .#.#.
    #..#  #...#
    """,
    """
    .##.  ..#..
    ####  .###.
    #ww#  ##w##
    #ww#  ##w##
    ####  .###.
    #..#  .#.#.
    #..#  #.#.#
    """,
    """
    ....  #...#
    .##.  .###.
    ####  #####
    w##w  #w#w#
    ####  #####
    ####  .###.
    #..#  .#.#.
    """,
)
# Its eyes glow at every other step, as a drop is a step too and leaves it on the same columns.
INVADERS = tuple(
    [_pair(art, {"#": colour, "w": eyes}) for eyes in (BLACK, 0x700000)]
    for art, colour in zip(_INVADER_ART, RANK_COLOURS, strict=True)
)
SAUCER = _pair(
    """
    ...w...  ...w...
    ..www..  ..www..
    rrrrrrr  rrrrrrr
    ryryryr  yryryry
    .rrrrr.  .rrrrr.
    """,
    _FIRE,
)
BLAST = _pair(
    """
    .....  r.o.r
    .y.y.  .....
    ..w..  .y.y.
    ywwwy  o...o
    ..w..  .y.y.
    .y.y.  .....
    .....  r.o.r
    """,
    _FIRE,
)
WRECK = _pair(
    """
    ..r....  ....r..
    .....r.  .r.....
    r..o...  ...o..r
    ..oy.o.  .o.yo..
    .oyyo..  ..oyyo.
    .oywyo.  .oywyo.
    rrooorr  rrooorr
    """,
    _FIRE,
)
FLASH = _pair(
    """
    .....  o...o
    .y.y.  .....
    .www.  .y.y.
    """,
    _FIRE,
)
LIFE = Sprite("..c.. ..c.. .ccc. ccccc ccccc")


@cache
def cannon(width: int) -> Sprite:
    """Halve its shape about the muzzle. A pixel that only some shots would hit is dimmer."""
    reaches = [2 * abs(x) for x in range(-((width + 1) // 4), (width + 1) // 4 + 1)]
    halves = [
        [in_cannon(width, reach, y) + in_cannon(width, max(reach - 1, 0), y) for reach in reaches]
        for y in range(CANNON_TOP, HEIGHT)
    ]
    return _shaded(halves, 0x0090A0, CYAN)


@lru_cache(maxsize=16)
def shield(columns: bytes) -> Sprite:
    """Halve a shield so that every loss shows: a pixel first dims, and then goes out."""
    pairs = list(zip(columns[::2], columns[1::2], strict=True))
    halves = [[(a >> y & 1) + (b >> y & 1) for a, b in pairs] for y in range(SHIELD_HEIGHT)]
    return _shaded(halves, 0x006800, GREEN)


def _shaded(halves: list[list[int]], dim: int, bright: int) -> Sprite:
    art = " ".join("".join(".+#"[count] for count in row) for row in halves)
    return Sprite(art, {"+": dim, "#": bright})
