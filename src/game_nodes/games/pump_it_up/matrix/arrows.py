"""The five panels' pictures, in the arcade's colours: red up, blue down, yellow in the middle."""

from duocade_kit import Sprite

RED = {"#": 0xFF0020, "o": 0xFF9090}
BLUE = {"#": 0x0050FF, "o": 0x80D0FF}
YELLOW = {"#": 0xFFC000, "o": 0xFFFFA0}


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
