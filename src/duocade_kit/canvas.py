"""A surface of pixels: the RGB matrix or the graphic LCD."""

from math import isqrt
from operator import index
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from duocade_kit.fonts import SMALL, Font
from duocade_kit.raster import Layer, Stroke, raster, raster_mono, rgb8, uint32
from duocade_kit.sprite import WHITE, Sprite


class Canvas:
    """Pixels counted from the top left. Whatever falls outside is cut off.

    It only notes what is drawn. Most ticks draw what the last one did, and then no pixel is
    worked out again.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._strokes: list[Stroke] = []
        self._layers: tuple[Layer, ...] = ()  # what lies under those

    def dot(self, x: int, y: int, colour: int = WHITE) -> None:
        self.fill(x, y, 1, 1, colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int = WHITE) -> None:
        self._strokes.append((index(x), index(y), index(width), index(height), None, index(colour)))

    def outline(self, x: int, y: int, width: int, height: int, colour: int = WHITE) -> None:
        for edge_y in (y, y + height - 1):
            self.fill(x, edge_y, width, 1, colour)
        for edge_x in (x, x + width - 1):
            self.fill(edge_x, y, 1, height, colour)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int = WHITE) -> None:
        """Draw a line one pixel thick, with both of its ends."""
        steep = abs(y2 - y1) > abs(x2 - x1)
        (first, low), (last, high) = sorted([(y1, x1), (y2, x2)] if steep else [(x1, y1), (x2, y2)])
        span = max(last - first, 1)
        for along in range(max(first, 0), min(last + 1, self.height if steep else self.width)):
            beside = low + (2 * (high - low) * (along - first) + span) // (2 * span)
            x, y = (beside, along) if steep else (along, beside)
            self.dot(x, y, colour)

    def circle(
        self, x: int, y: int, radius: int, colour: int = WHITE, *, filled: bool = False
    ) -> None:
        """Draw a circle about a pixel. It is twice the radius and one across."""

        def reach(dy: int) -> int:
            return isqrt(radius * (radius + 1) - dy * dy) if dy <= radius else -1

        for row in range(max(y - radius, 0), min(y + radius + 1, self.height)):
            outer = reach(abs(row - y))
            inner = 0 if filled else min(reach(abs(row - y) + 1) + 1, outer)
            self.fill(x - outer, row, outer - inner + 1, 1, colour)
            self.fill(x + inner, row, outer - inner + 1, 1, colour)

    def sprite(self, x: int, y: int, sprite: Sprite, colour: int | None = None) -> None:
        """Draw a sprite in its own colours, or all in one."""
        colour = None if colour is None else index(colour)
        self._strokes.append((index(x), index(y), sprite.width, sprite.height, sprite, colour))

    def text(
        self,
        x: int,
        y: int,
        text: str | int,
        colour: int = WHITE,
        *,
        font: Font = SMALL,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """Write one line whose left edge, middle or right edge is at `x`."""
        line = font.line(str(text))
        shift = {"left": 0, "centre": line.width // 2, "right": line.width}[align]
        self.sprite(x - shift, y, line, colour)

    def overlay(self, other: "Canvas", left: int, right: int) -> None:
        """Draw what another canvas has, in the columns from `left` up to `right`."""
        layers, right = self._all(), min(right, self.width)
        for layer in other._all():
            if left > layer.first or right < layer.stop:
                layer = Layer(layer.strokes, max(layer.first, left), min(layer.stop, right))
            layers += (layer,)
        self._layers = layers

    @property
    def pixels(self) -> NDArray[np.uint32]:
        """Return a copy of the colours, by row and column."""
        words = raster(self._all(), self.width, self.height, uint32)
        return np.frombuffer(words, "<u4").reshape(self.height, self.width).copy()

    def rgb8(self) -> bytes:
        return raster(self._all(), self.width, self.height, rgb8)

    def mono8(self) -> bytes:
        return raster_mono(self._all(), self.width, self.height)

    def _all(self) -> tuple[Layer, ...]:
        """Make the latest strokes a layer, and return all the layers."""
        if self._strokes:
            self._layers += (Layer(tuple(self._strokes), 0, self.width),)
            self._strokes = []
        return self._layers
