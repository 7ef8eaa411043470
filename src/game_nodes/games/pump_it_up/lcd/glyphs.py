"""The LCD's eight custom characters. Loading one is slow, so none changes in a song."""

from duocade_kit import GLYPHS, Sprite

SHAPES = (
    Sprite("..... ####. ##... #.#.. #..#. ....# ..... ....."),
    Sprite("..... ..... ....# #..#. #.#.. ##... ####. ....."),
    Sprite("..... .###. ##### ##.## ##.## ##### .###. ....."),
    Sprite("..... .#### ...## ..#.# .#..# #.... ..... ....."),
    Sprite("..... ..... #.... .#..# ..#.# ...## .#### ....."),
    Sprite("..... .#.#. .#.#. ..... #...# .###. ..... ....."),
    Sprite("..... #...# .#.#. ..#.. .#.#. #...# ..... ....."),
    Sprite("..#.. ..#.. ##### .###. .###. ##.## #...# ....."),
)

ARROWS = GLYPHS[:5]  # in the order of PANELS
UL, DL, CENTRE, UR, DR, GOOD, BAD, STAR = (GLYPHS[n] for n in range(8))
HOLD, ROLL, MINE = "|", ":", "*"

# For a four-panel chart: down, left, up and right, in the places of their panels.
FOUR_PANEL_SHAPES = (
    Sprite("..... ..#.. ..#.. ..#.. #.#.# .###. ..#.. ....."),
    Sprite("..... ..#.. .#... ##### .#... ..#.. ..... ....."),
    SHAPES[2],
    Sprite("..... ..#.. .###. #.#.# ..#.. ..#.. ..#.. ....."),
    Sprite("..... ..#.. ...#. ##### ...#. ..#.. ..... ....."),
    *SHAPES[5:],
)
