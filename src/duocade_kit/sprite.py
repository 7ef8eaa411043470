"""Colours, and small pictures drawn as text."""

from collections.abc import Mapping

import numpy as np

# A colour is 0xRRGGBB. On the one-bit LCD, every colour but BLACK is a dark dot.
BLACK, BLUE, GREEN, CYAN = 0x000000, 0x0000FF, 0x00FF00, 0x00FFFF
RED, MAGENTA, YELLOW, WHITE = 0xFF0000, 0xFF00FF, 0xFFFF00, 0xFFFFFF

PALETTE = {
    "k": BLACK, "b": BLUE, "g": GREEN, "c": CYAN,
    "r": RED, "m": MAGENTA, "y": YELLOW, "w": WHITE, "#": WHITE,
}  # fmt: skip


class Sprite:
    """A picture, a word a row: `Sprite(".r. rwr .r.")`. A dot is see-through."""

    def __init__(self, art: str, palette: Mapping[str, int] = PALETTE) -> None:
        rows = art.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"a sprite's rows must be equally long:\n{art}")
        if unknown := set("".join(rows)) - {".", *palette}:
            raise ValueError(f"the palette has {' '.join(palette)}, and no {min(unknown)!r}")
        self.width, self.height = len(rows[0]), len(rows)
        self.mask = np.array([[dot != "." for dot in row] for row in rows])
        self.colours = np.array(
            [[BLACK if dot == "." else palette[dot] for dot in row] for row in rows], np.uint32
        )
