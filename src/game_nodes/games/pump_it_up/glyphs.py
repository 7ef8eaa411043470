"""The LCD's eight custom characters. They never change, since loading one is slow."""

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
