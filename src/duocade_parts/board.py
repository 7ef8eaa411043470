"""The computer that parts are wired to. Drivers are given one, real or emulated."""

from typing import Protocol

from duocade_parts.gpio import Gpio, open_gpio
from duocade_parts.libraries import opening, require


class Spi(Protocol):
    """As much of `spidev.SpiDev` as a chip needs. Its methods raise `OSError`."""

    def xfer2(self, sent: list[int], /) -> list[int]: ...
    def close(self) -> None: ...


class Board:
    """The real one. Its stand-in is `duocade_parts.emulated.board.EmulatedBoard`."""

    def gpio(self, part: str, chip: int) -> Gpio:
        return open_gpio(part, chip)

    def spi(self, part: str, bus: int, chip_select: int, hertz: int) -> Spi:
        device = require("spidev", part).SpiDev()
        with opening(part, f"/dev/spidev{bus}.{chip_select}"):
            device.open(bus, chip_select)
            device.mode = 0
            device.max_speed_hz = hertz  # the kernel's default is beyond most chips
        opened: Spi = device
        return opened


REAL = Board()
