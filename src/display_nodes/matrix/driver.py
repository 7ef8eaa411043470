"""Drives the panel through either library. Both are under the GPL, and neither is a dependency."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from display_nodes.matrix import parameters as p
from display_nodes.matrix.host import check_host
from display_nodes.matrix.protocol import (
    ADDRESS_LINES,
    HEIGHT,
    SHAPE,
    WIDTH,
    Pixels,
    arrange,
    dimmed,
)
from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_kit.screens import DARK
from duocade_parts.libraries import require

# Each library's module, and what pip calls it.
_SOURCES = {
    "rgbmatrix": ("rgbmatrix", "git+https://github.com/hzeller/rpi-rgb-led-matrix"),
    "piomatter": (
        "adafruit_blinka_raspberry_pi5_piomatter",
        "adafruit-blinka-raspberry-pi5-piomatter",
    ),
}
_PINOUTS = {"adafruit-hat": "AdafruitMatrixBonnet", "regular": "Active3"}

Show = Callable[[Pixels], None]


class Matrix:
    """Serve it 64x64 rgb8 pictures."""

    def __init__(self, setting: Setting, show: Show) -> None:
        self._degrees, self._colour_order = int(setting(p.ROTATE)), setting(p.COLOUR_ORDER)
        self._show = show

    def serve(self, wanted: bytes) -> None:
        self._show(arrange(wanted, self._degrees, self._colour_order))

    def close(self) -> None:
        try:
            self.serve(DARK.matrix)
        finally:
            del self._show  # neither library has a close: each stops when its object is dropped


def open_matrix(setting: Setting, library: Any = None, root: Path = Path("/")) -> Matrix:
    """Open the real panel, or one behind a stand-in for the `library`."""
    name = setting(p.LIBRARY)
    if name == "piomatter" and setting(p.MAPPING) not in _PINOUTS:
        raise BadInput(
            f"{p.PART}: piomatter has no mapping {setting(p.MAPPING)}; take off the Bonnet's "
            "bridge and set mapping: adafruit-hat, or set library: rgbmatrix"
        )
    if library is None:
        module, source = _SOURCES[name]
        library = require(module, p.PART, f"install it with: pip install {source}")
        check_host(setting, root)
    return Matrix(setting, (_piomatter if name == "piomatter" else _rgbmatrix)(setting, library))


def _rgbmatrix(setting: Setting, library: Any) -> Show:
    options = library.RGBMatrixOptions()
    options.rows, options.cols = HEIGHT, WIDTH
    options.hardware_mapping = setting(p.MAPPING)
    options.brightness = setting(p.BRIGHTNESS)
    options.gpio_slowdown = setting(p.GPIO_SLOWDOWN)
    options.disable_hardware_pulsing = not setting(p.HARDWARE_PULSING)
    # Left alone, it makes the process user `daemon`, who can write no scores and no bags.
    options.drop_privileges = setting(p.DROP_PRIVILEGES)
    if setting(p.PANEL_TYPE) != p.PANEL_TYPE.default:
        options.panel_type = setting(p.PANEL_TYPE)
    matrix = library.RGBMatrix(options=options)
    hidden = matrix.CreateFrameCanvas()

    def show(pixels: Pixels) -> None:
        nonlocal hidden
        hidden.SetImage(Image.frombytes("RGB", (WIDTH, HEIGHT), pixels.tobytes()))
        hidden = matrix.SwapOnVSync(hidden)

    return show


def _piomatter(setting: Setting, library: Any) -> Show:
    buffer, brightness = np.zeros(SHAPE, np.uint8), setting(p.BRIGHTNESS)
    try:
        matter = library.PioMatter(
            colorspace=library.Colorspace.RGB888Packed,
            pinout=getattr(library.Pinout, _PINOUTS[setting(p.MAPPING)]),
            framebuffer=buffer,
            geometry=library.Geometry(width=WIDTH, height=HEIGHT, n_addr_lines=ADDRESS_LINES),
        )
    except RuntimeError as error:
        raise BadInput(
            f"{p.PART} cannot take the PIO block ({error}); stop the other program that uses it"
        ) from None

    def show(pixels: Pixels) -> None:
        buffer[:] = dimmed(pixels, brightness)  # it has no brightness of its own
        matter.show()

    return show
