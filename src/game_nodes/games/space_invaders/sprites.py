"""The pictures, in one bit."""

from functools import cache, lru_cache
from itertools import pairwise

from duocade_kit import Sprite

from .cannon import in_cannon
from .layout import CANNON_TOP, HEIGHT, SHIELD_HEIGHT


def _two_pictures(art: str) -> tuple[Sprite, Sprite]:
    """Split two pictures that are drawn side by side."""
    rows = art.split()
    return Sprite(" ".join(rows[::2])), Sprite(" ".join(rows[1::2]))


# By rank, from the front row back.
INVADERS = (
    _two_pictures("""
        ##......##  .##....##.
        .########.  .########.
        ###....###  ###....###
        ###.##.###  ###..#####
        .########.  .########.
        .#.#..#.#.  #..#..#..#
        #..#..#..#  .#..##..#.
    """),
    _two_pictures("""
        ...##...  .#....#.
        ########  ########
        #..##..#  #..##..#
        ########  ########
        ##.##.##  ##....##
        .######.  .######.
        ##....##  ..#..#..
    """),
    _two_pictures("""
        #..##..#  ...##...
        #.####.#  ..####..
        ##.##.##  ##.##.##
        .######.  ########
        ..####..  #.####.#
        ...##...  #..##..#
        ..#..#..  ...##...
    """),
    _two_pictures("""
        ..####..  ..####..
        .######.  .######.
        #..#..##  ##..#..#
        ########  ########
        ########  ########
        #.#.#.#.  .#.#.#.#
        #.#.#.#.  .#.#.#.#
    """),
)
SAUCER = _two_pictures("""
    ......#......  ......#......
    ....#####....  ....#####....
    ...#.....#...  ...#.....#...
    #############  #############
    .##.##.##.##.  .#.##.#.##.#.
    ...#######...  ...#######...
    ..#.......#..  ....#...#....
""")
BLAST = _two_pictures("""
    .........  #...#...#
    ..#.#.#..  .#.....#.
    ...###...  .........
    .###.###.  ##.....##
    ...###...  .........
    ..#.#.#..  .#.....#.
    .........  #...#...#
""")
WRECK = _two_pictures("""
    ....#........  ..#.....#....
    .#.....#...#.  .....#......#
    ....#....#...  #..#....#.#..
    ..#...#......  .....##......
    ....##.#.#...  ..#.#..##....
    ..########.#.  .#.#######...
    .###########.  .###########.
""")
FLASH = _two_pictures("""
    .....  #...#
    #...#  .....
    .#.#.  .....
""")
LIFE = Sprite("...#... ...#... ..###.. ####### ####### .#####.")


@lru_cache(maxsize=1024)
def row(rank: int, picture: int, lefts: tuple[int, ...]) -> Sprite:
    """Return a row of invaders as one sprite, which begins at the first of them."""
    one = INVADERS[rank][picture]
    gaps = [b - a - one.width for a, b in pairwise(lefts)]
    lines = ("".join(".#"[dot] for dot in line) for line in one.mask.tolist())
    return Sprite(" ".join(line + "".join("." * gap + line for gap in gaps) for line in lines))


@cache
def cannon(width: int) -> Sprite:
    columns = range(-(width // 2), width // 2 + 1)
    rows = ([".#"[in_cannon(width, x, y)] for x in columns] for y in range(CANNON_TOP, HEIGHT))
    return Sprite(" ".join(map("".join, rows)))


# For each row of a shield, a table from a column's byte to its dot in that row.
_SHIELD_DOTS = [bytes(b".#"[byte >> y & 1] for byte in range(256)) for y in range(SHIELD_HEIGHT)]


@lru_cache(maxsize=256)
def shield(columns: bytes) -> Sprite:
    return Sprite(b" ".join(map(columns.translate, _SHIELD_DOTS)).decode())
