"""Colours, and small pictures: drawn as text, or read from a PNG file."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from duocade_kit.assets import FileName, locate, read_picture

# A colour is 0xRRGGBB. On the one-bit LCD, every colour but BLACK is a dark dot.
BLACK, BLUE, GREEN, CYAN = 0x000000, 0x0000FF, 0x00FF00, 0x00FFFF
RED, MAGENTA, YELLOW, WHITE = 0xFF0000, 0xFF00FF, 0xFFFF00, 0xFFFFFF

PALETTE = {
    "k": BLACK, "b": BLUE, "g": GREEN, "c": CYAN,
    "r": RED, "m": MAGENTA, "y": YELLOW, "w": WHITE, "#": WHITE,
}  # fmt: skip


class Sprite:
    """A picture, a word a row: `Sprite(".r. rwr .r.")`. A dot is see-through.

    `Sprite("ship.png")` reads a file beside the caller's. A pixel under half opaque is see-through.
    """

    def __init__(self, art: FileName, palette: Mapping[str, int] = PALETTE) -> None:
        if not isinstance(art, str) or (palette is PALETTE and art.lower().endswith(".png")):
            rgba = read_picture(locate(art))
            self._hold(rgba[..., 3] >= 128, (rgba @ (0x10000, 0x100, 1, 0)).astype(np.uint32))
            return
        rows = art.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"a sprite's rows must be equally long:\n{art}")
        dots, colour_of = "".join(rows), {**palette, ".": BLACK}
        if unknown := set(dots) - colour_of.keys():
            raise ValueError(f"{min(unknown)!r} is not in the palette: {' '.join(palette)}")
        colours = np.fromiter(map(colour_of.get, dots), np.uint32).reshape(len(rows), -1)
        self._hold(np.array(rows).view(np.uint32).reshape(colours.shape) != ord("."), colours)

    def frames(self, width: int, height: int) -> list["Sprite"]:
        """Cut a sheet into sprites of that size, from left to right and then downwards."""
        if min(width, height) < 1 or self.width % width or self.height % height:
            raise ValueError(
                f"a {self.width}x{self.height} sheet cannot be cut into frames of {width}x{height}"
            )
        return [
            self._part(slice(y, y + height), slice(x, x + width))
            for y in range(0, self.height, height)
            for x in range(0, self.width, width)
        ]

    def mirrored(self) -> "Sprite":
        """Return a copy with left and right swapped."""
        return _flipped(self, 1, -1)

    def upside_down(self) -> "Sprite":
        """Return a copy with top and bottom swapped."""
        return _flipped(self, -1, 1)

    def turned(self, quarters: int) -> "Sprite":
        """Return a copy after that many quarter turns: clockwise, or the other way if below 0."""
        return _turned(self, quarters % 4)

    def _hold(self, mask: NDArray[np.bool_], colours: NDArray[np.uint32]) -> None:
        self.height: int = mask.shape[0]
        self.width: int = mask.shape[1]
        self.mask, self.colours = np.ascontiguousarray(mask), colours * mask

    def _part(self, rows: slice, columns: slice) -> "Sprite":
        part = Sprite.__new__(Sprite)
        part._hold(self.mask[rows, columns], self.colours[rows, columns])
        return part


@lru_cache(maxsize=512)  # so that a view may flip a sprite each time that it draws
def _flipped(sprite: Sprite, down: int, across: int) -> Sprite:
    return sprite._part(slice(None, None, down), slice(None, None, across))


@lru_cache(maxsize=512)
def _turned(sprite: Sprite, quarters: int) -> Sprite:
    turned = Sprite.__new__(Sprite)
    turned._hold(np.rot90(sprite.mask, -quarters), np.rot90(sprite.colours, -quarters))
    return turned
