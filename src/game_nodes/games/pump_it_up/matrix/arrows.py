"""The notes' pictures. Five panels have the arcade's colours: red up, blue down, yellow between."""

from duocade_kit import Sprite

RED = {"#": 0xFF0020, "o": 0xFF9090}
BLUE = {"#": 0x0050FF, "o": 0x80D0FF}
YELLOW = {"#": 0xFFC000, "o": 0xFFFFA0}
PINK = {"#": 0xFF20C0, "o": 0xFFB0F0}
GREEN = {"#": 0x00C060, "o": 0xA0FFC0}
_MINE_INK = {"#": 0xA0A0A0, "o": 0xFF3000}


def _panels(up_left: str, centre: str) -> tuple[Sprite, ...]:
    """Turn one arrow to all four corners. The result is in the order of `PANELS`."""
    left = up_left.split()
    right = [row[::-1] for row in left]
    arts = (left, left[::-1], centre.split(), right, right[::-1])
    palettes = (RED, BLUE, YELLOW, RED, BLUE)
    return tuple(Sprite(" ".join(art), ink) for art, ink in zip(arts, palettes, strict=True))


WIDE = _panels(
    """
    ooooooooo..
    o#######...
    o######....
    o#####.....
    o######....
    o#######...
    o##.#####..
    o#...#####.
    o.....#####
    .......###.
    ........#..
    """,
    """
    ...ooooo...
    ..o#####o..
    .o#######o.
    o###...###o
    o##.....##o
    o##..o..##o
    o##.....##o
    o###...###o
    .o#######o.
    ..o#####o..
    ...ooooo...
    """,
)
NARROW = _panels("o###. ###.. ###.. #..#. ....#", ".###. ##o## #o.o# ##o## .###.")
UL, DL, CENTRE, UR, DR = NARROW


def _straight(left_art: str, centre: Sprite) -> tuple[Sprite, ...]:
    """Turn one arrow to the four ways. Down, left, up and right are `ul`, `dl`, `ur` and `dr`."""
    left = left_art.split()
    up = ["".join(column) for column in zip(*left, strict=True)]
    arts = ((up[::-1], GREEN), (left, PINK), (up, GREEN), ([row[::-1] for row in left], PINK))
    sprites = [Sprite(" ".join(art), ink) for art, ink in arts]
    return (*sprites[:2], centre, *sprites[2:])


WIDE_STRAIGHT = _straight(
    """
    .....o.....
    ....o#.....
    ...o##.....
    ..o###.....
    .o#########
    o##########
    .o#########
    ..o###.....
    ...o##.....
    ....o#.....
    .....o.....
    """,
    WIDE[2],
)
NARROW_STRAIGHT = _straight("..o.. .o#.. o#### .o#.. ..o..", CENTRE)
WIDE_MINE = Sprite(
    """
    ...........
    .#...#...#.
    ..#.###.#..
    ...#####...
    ..##ooo##..
    .###ooo###.
    ..##ooo##..
    ...#####...
    ..#.###.#..
    .#...#...#.
    ...........
    """,
    _MINE_INK,
)
NARROW_MINE = Sprite("#...# .#o#. .ooo. .#o#. #...#", _MINE_INK)
