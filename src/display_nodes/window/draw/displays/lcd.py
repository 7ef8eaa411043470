"""The graphic LCD: dark dots on a yellow-green backlight, each with a slight shadow."""

from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from display_nodes.window.draw.displays.display import DisplayView, centred, draw_bezel
from display_nodes.window.draw.displays.dots import Dots
from display_nodes.window.draw.sketch import Size, blank
from display_nodes.window.draw.theme import mix
from duocade_kit import Frame
from duocade_kit.screens import LCD_SIZE

BACKLIGHT = (172, 204, 84)
DOT = (22, 40, 26)
COLUMNS, ROWS = LCD_SIZE


class Lcd(DisplayView):
    def __init__(self, surface: Surface, place: Rect, frame: Frame) -> None:
        pitch = max(min(place.width // (COLUMNS + 6), place.height // (ROWS + 6)), 1)
        self.glass = centred(((COLUMNS + 1) * pitch, (ROWS + 1) * pitch), place)
        self.rect = draw_bezel(surface, self.glass, place, 5 * pitch, BACKLIGHT)
        self._dots = Dots(surface, self.glass, pitch, _tile)

    @staticmethod
    def natural_size(frame: Frame) -> Size:
        return 552, 296

    def show(self, frame: Frame) -> list[Rect]:
        on = np.frombuffer(frame.lcd, np.uint8).reshape(ROWS, COLUMNS) > 127
        return self._dots.show(on + 1)


@lru_cache(maxsize=256)
def _tile(pitch: int, *dots: int) -> Surface:
    """Draw a square of four dots, each of them 2 if dark, 1 if clear and 0 if off the glass."""
    tile = blank((pitch, pitch), BACKLIGHT)
    side, drop = pitch - (pitch >= 4), pitch // 3
    cells = [Rect(x, y, pitch, pitch) for y in (0, pitch) for x in (0, pitch)]
    layers = (
        (1, 0.05, 0, side),  # a clear dot is just visible
        (2, 0.2, drop, pitch),  # the shadow on the reflector
        (2, 0.72, 0, pitch),  # the gap between dots
        (2, 1.0, 0, side),
    )
    for kind, darkness, shift, width in layers:
        for cell, dot in zip(cells, dots, strict=True):
            if dot == kind:
                offset = shift - (pitch + 1) // 2
                square = Rect(cell.x + offset, cell.y + offset, width, width)
                tile.fill(mix(BACKLIGHT, DOT, darkness), square.clip(tile.get_rect()))
    return tile
