"""The character LCD: white 5x8 dots on a blue backlight."""

from functools import lru_cache

from pygame import Rect, Surface

from display_nodes.window.draw.displays.display import DisplayView, centred, draw_bezel
from display_nodes.window.draw.sketch import Size, blank
from display_nodes.window.draw.theme import mix
from duocade_kit import GLYPHS, LARGE, Frame, TextFrame

BACKLIGHT = (30, 72, 226)
CLEAR = (24, 58, 198)
DOT = (236, 244, 255)
ACROSS, DOWN = 6, 9  # dots from one character to the next


def _dots(text: TextFrame) -> Size:
    return len(text.lines[0]) * ACROSS - 1, len(text.lines) * DOWN - 1


class Text(DisplayView):
    def __init__(self, surface: Surface, place: Rect, frame: Frame) -> None:
        across, down = _dots(frame.text)
        self._pitch = pitch = max(min(place.width // (across + 9), place.height // (down + 9)), 1)
        self.glass = centred((across * pitch, down * pitch), place)
        self.rect = draw_bezel(surface, self.glass, place, 7 * pitch, BACKLIGHT)
        self._surface = surface
        self._shown: dict[Size, bytes] = {}

    @staticmethod
    def natural_size(frame: Frame) -> Size:
        across, down = _dots(frame.text)
        pitch = 4 if across > 100 else 5
        return (across + 14) * pitch, (down + 14) * pitch

    def show(self, frame: Frame) -> list[Rect]:
        drawn = []
        for row, line in enumerate(frame.text.lines):
            for column, character in enumerate(line):
                slot = GLYPHS.find(character) * 8
                shape = frame.text.glyphs[slot : slot + 8] if slot >= 0 else _shape(character)
                if self._shown.get((column, row)) != shape:
                    self._shown[column, row] = shape
                    x, y = column * ACROSS * self._pitch, row * DOWN * self._pitch
                    cell = _cell(shape, self._pitch)
                    drawn.append(self._surface.blit(cell, self.glass.move(x, y)))
        return [drawn[0].unionall(drawn)] if drawn else []


@lru_cache(maxsize=128)
def _shape(character: str) -> bytes:
    return bytes((LARGE.line(character).mask @ (16, 8, 4, 2, 1)).tolist())


@lru_cache(maxsize=512)
def _cell(shape: bytes, pitch: int) -> Surface:
    cell = blank((5 * pitch, 8 * pitch), BACKLIGHT)
    side = pitch - (pitch >= 3) - (pitch >= 12)
    for y, bits in enumerate(shape):
        for x in range(5):
            lit = bits & 16 >> x
            if lit:
                cell.fill(mix(BACKLIGHT, DOT, 0.45), (x * pitch, y * pitch, pitch, pitch))
            cell.fill(DOT if lit else CLEAR, (x * pitch, y * pitch, side, side))
    return cell
