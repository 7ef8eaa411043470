"""Four red seven-segment digits, in two pairs."""

from functools import lru_cache

from pygame import Rect, Surface

from display_nodes.window.draw.displays.display import DisplayView, centred, draw_bezel
from display_nodes.window.draw.sketch import Point, Size, Sketch
from duocade_kit import Frame

FILTER = (22, 6, 8)
UNLIT = (44, 14, 16)
LIT = (255, 58, 40)
HALO = (74, 9, 4)

SEGMENTS = {
    " ": "", "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
}  # fmt: skip
# Each segment's middle, from the digit's middle in half segments. Where x is 0 it lies flat.
_MIDDLES = {
    "a": (0, -2), "b": (1, -1), "c": (1, 1), "d": (0, 2), "e": (-1, 1), "f": (-1, -1), "g": (0, 0),
}  # fmt: skip
WIDTH, HEIGHT, PAIR_GAP, BORDER = 66, 104, 24, 14
HALF, SLANT = 18, 0.09
_OUTLINE = ((-16.5, 0), (-12.5, -4), (12.5, -4), (16.5, 0), (12.5, 4), (-12.5, 4))


class Digits(DisplayView):
    def __init__(self, surface: Surface, place: Rect, frame: Frame) -> None:
        scale = place.width / self.natural_size(frame)[0]
        width, height, gap = (int(side * scale) for side in (WIDTH, HEIGHT, PAIR_GAP))
        self.glass = centred((4 * width + gap, height), place)
        self.rect = draw_bezel(surface, self.glass, place, int(BORDER * scale), FILTER)
        self._surface = surface
        self._cells = [
            Rect(self.glass.left + n * width + n // 2 * gap, self.glass.top, width, height)
            for n in range(4)
        ]
        self._shown = "????"

    @staticmethod
    def natural_size(frame: Frame) -> Size:
        return 4 * WIDTH + PAIR_GAP + 2 * BORDER, HEIGHT + 2 * BORDER

    def show(self, frame: Frame) -> list[Rect]:
        before, self._shown = self._shown, frame.digits
        return [
            self._surface.blit(_digit(new, cell.size), cell)
            for cell, old, new in zip(self._cells, before, frame.digits, strict=True)
            if old != new
        ]


def _place(x: float, y: float) -> Point:
    return WIDTH / 2 + x - y * SLANT, HEIGHT / 2 + y


@lru_cache(maxsize=44)
def _digit(character: str, size: Size) -> Surface:
    sketch = Sketch(size, size[0] / WIDTH, FILTER)
    for name in SEGMENTS[character]:
        x, y = _MIDDLES[name]
        for along in (-12, -6, 0, 6, 12):
            centre = _place(x * HALF, y * HALF + along) if x else _place(along, y * HALF)
            sketch.glow(centre, 13, HALO)
    for name, (x, y) in _MIDDLES.items():
        outline = [point[::-1] if x else point for point in _OUTLINE]
        corners = [_place(x * HALF + dx, y * HALF + dy) for dx, dy in outline]
        sketch.polygon(corners, LIT if name in SEGMENTS[character] else UNLIT)
    return sketch.finish()
