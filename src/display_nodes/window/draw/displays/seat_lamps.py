"""Each player's green and red lamps."""

from functools import lru_cache

from pygame import Rect, Surface

from display_nodes.window.draw.displays.display import BEZEL, DisplayView
from display_nodes.window.draw.sketch import Size, Sketch
from display_nodes.window.draw.theme import BLACK, CABINET, EDGE, FAINT, GREEN, RED, WHITE, mix
from duocade_kit import Frame

WIDTH, HEIGHT, GAP = 150, 96, 16


class SeatLamps(DisplayView):
    def __init__(self, surface: Surface, place: Rect, frame: Frame) -> None:
        self.rect = self.glass = place
        width = place.width * WIDTH // (2 * WIDTH + GAP)
        self._plates = [Rect(x, place.top, width, place.h) for x in (place.x, place.right - width)]
        self._surface = surface
        self._shown: dict[int, tuple[bool, bool]] = {}

    @staticmethod
    def natural_size(frame: Frame) -> Size:
        return 2 * WIDTH + GAP, HEIGHT

    def show(self, frame: Frame) -> list[Rect]:
        lamps, before = frame.lamps, self._shown
        self._shown = {1: (lamps.p1_green, lamps.p1_red), 2: (lamps.p2_green, lamps.p2_red)}
        return [
            self._surface.blit(_plate(seat, lit, place.size), place)
            for (seat, lit), place in zip(self._shown.items(), self._plates, strict=True)
            if lit != before.get(seat)
        ]


@lru_cache(maxsize=16)
def _plate(seat: int, lit: tuple[bool, bool], size: Size) -> Surface:
    sketch = Sketch(size, size[0] / WIDTH, CABINET)
    sketch.box((0, 0, WIDTH, sketch.height), EDGE, 9)
    sketch.box((1, 1, WIDTH - 2, sketch.height - 2), BEZEL, 8)
    sketch.write((WIDTH / 2, 80), f"PLAYER {seat}", 17, FAINT, "center")
    for x, colour, on in zip((44, 106), (GREEN, RED), lit, strict=True):
        sketch.disc((x, 40), 21, EDGE)
        sketch.disc((x, 40), 19, BLACK)
        sketch.disc((x, 40), 17, colour if on else mix(colour, BLACK, 0.8))
        if on:
            sketch.glow((x, 40), 39, mix(colour, BLACK, 0.1))
            sketch.glow((x, 40), 15, (120, 120, 110))
        else:
            sketch.glow((x - 5, 34), 9, mix(WHITE, BLACK, 0.75))
    return sketch.finish()
