"""Drives the panel through either library. Both are under the GPL, and neither is a dependency."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from display_nodes.matrix import parameters as p
from display_nodes.matrix.host import check_host, needs_rio
from display_nodes.matrix.protocol import (
    HEIGHT,
    SHAPE,
    WIDTH,
    Pixels,
    arrange,
    chain_of,
    dimmed,
    unfolded,
)
from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_kit.screens import DARK
from duocade_parts.descriptor import BRIGHTNESS
from duocade_parts.libraries import require

_MODULES = {"rgbmatrix": "rgbmatrix", "piomatter": "adafruit_blinka_raspberry_pi5_piomatter"}
_PINOUTS = {"adafruit-hat": "AdafruitMatrixBonnet", "regular": "Active3"}

Show = Callable[[Pixels], None]


class Matrix:
    """Serve it 64x64 rgb8 pictures."""

    def __init__(self, setting: Setting, show: Show) -> None:
        self._degrees, self._colour_order = int(setting(p.ROTATE)), setting(p.COLOUR_ORDER)
        self._panels, self._show = setting(p.PANELS), show

    def serve(self, wanted: bytes) -> None:
        self._show(unfolded(arrange(wanted, self._degrees, self._colour_order), self._panels))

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
    if name == "piomatter" and (setting(p.ROW_ADDRESS_TYPE) or setting(p.MULTIPLEXING)):
        raise BadInput(f"{p.PART}: row_address_type and multiplexing need library: rgbmatrix")
    if library is None:
        library = require(_MODULES[name], p.PART, "install it as docs/parts/matrix.md says")
        check_host(setting, root)
    if name == "piomatter":
        return Matrix(setting, _piomatter(setting, library))
    return Matrix(setting, _rgbmatrix(setting, library, rio=needs_rio(root)))


def _rgbmatrix(setting: Setting, library: Any, *, rio: bool) -> Show:
    options = library.RGBMatrixOptions()
    options.chain_length = chain = chain_of(setting(p.PANELS))
    options.rows, options.cols = HEIGHT // chain, WIDTH
    options.row_address_type = setting(p.ROW_ADDRESS_TYPE)
    options.multiplexing = setting(p.MULTIPLEXING)
    if rio:
        options.rp1_rio = 1
    options.hardware_mapping = setting(p.MAPPING)
    options.brightness = setting(BRIGHTNESS)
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
        hidden.brightness = setting(BRIGHTNESS)  # it applies to the pixels that are set next
        hidden.SetImage(Image.fromarray(pixels))
        hidden = matrix.SwapOnVSync(hidden)

    return show


def _piomatter(setting: Setting, library: Any) -> Show:
    buffer = unfolded(np.zeros(SHAPE, np.uint8), setting(p.PANELS))
    height, width, _ = buffer.shape
    address_lines = (height // 2 - 1).bit_length()  # they choose a pair of rows
    try:
        matter = library.PioMatter(
            colorspace=library.Colorspace.RGB888Packed,
            pinout=getattr(library.Pinout, _PINOUTS[setting(p.MAPPING)]),
            framebuffer=buffer,
            geometry=library.Geometry(width=width, height=height, n_addr_lines=address_lines),
        )
    except RuntimeError as error:
        raise BadInput(
            f"{p.PART} cannot take the PIO block ({error}); stop the other program that uses it"
        ) from None

    def show(pixels: Pixels) -> None:
        buffer[:] = dimmed(pixels, setting(BRIGHTNESS))  # it has no brightness of its own
        matter.show()

    return show
