"""From a game's picture to the one that a panel must be sent."""

import numpy as np
from numpy.typing import NDArray

from duocade_kit.screens import MATRIX_SIZE

WIDTH, HEIGHT = MATRIX_SIZE
SHAPE = (HEIGHT, WIDTH, 3)
ADDRESS_LINES = 5  # A to E choose one of 32 pairs of rows

Pixels = NDArray[np.uint8]


def arrange(picture: bytes, degrees: int, colour_order: str) -> Pixels:
    """Turn an rgb8 picture clockwise, and give each input the colour that it really lights."""
    pixels = np.frombuffer(picture, np.uint8).reshape(SHAPE)
    channels = ["rgb".index(colour) for colour in colour_order]
    return np.ascontiguousarray(np.rot90(pixels, -degrees // 90)[..., channels])


def dimmed(pixels: Pixels, percent: int) -> Pixels:
    return ((pixels.astype(np.uint16) * percent + 50) // 100).astype(np.uint8)
