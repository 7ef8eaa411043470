"""A surface of pixels: the RGB matrix or the graphic LCD."""

from typing import Literal

import numpy as np

from duocade_kit.fonts import SMALL, Font
from duocade_kit.sprite import WHITE, Sprite


class Canvas:
    """Pixels counted from the top left. Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width), "<u4")

    def dot(self, x: int, y: int, colour: int = WHITE) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y, x] = colour

    def fill(self, x: int, y: int, width: int, height: int, colour: int = WHITE) -> None:
        self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = colour

    def outline(self, x: int, y: int, width: int, height: int, colour: int = WHITE) -> None:
        for edge_y in (y, y + height - 1):
            self.fill(x, edge_y, width, 1, colour)
        for edge_x in (x, x + width - 1):
            self.fill(edge_x, y, 1, height, colour)

    def sprite(self, x: int, y: int, sprite: Sprite, colour: int | None = None) -> None:
        """Draw a sprite in its own colours, or all in one."""
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + sprite.width, self.width), min(y + sprite.height, self.height)
        if left < right and top < bottom:
            part = np.s_[top - y : bottom - y, left - x : right - x]
            paint = sprite.colours[part] if colour is None else np.uint32(colour)
            np.copyto(self.pixels[top:bottom, left:right], paint, where=sprite.mask[part])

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

    def rgb8(self) -> bytes:
        return self.pixels.view(np.uint8).reshape(self.height, self.width, 4)[..., 2::-1].tobytes()

    def mono8(self) -> bytes:
        return np.where(self.pixels, np.uint8(255), np.uint8(0)).tobytes()
