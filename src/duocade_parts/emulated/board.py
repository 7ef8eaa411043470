"""An emulated Raspberry Pi. Each node has its own, so it is the same alone or in one process."""

import errno
import os
from collections.abc import Callable
from dataclasses import dataclass

from duocade_parts.board import Board, Spi
from duocade_parts.gpio import Gpio
from duocade_parts.libraries import opening, require

Chip = Callable[[list[int]], list[int]]  # answers one SPI transfer


class EmulatedBoard(Board):
    """Emulators wire themselves to `chips`, `watchers` and `drive`, and outlast any driver."""

    def __init__(self) -> None:
        self.chips: dict[tuple[int, int], Chip] = {}  # by bus and chip select
        self.watchers: list[Callable[[int], None]] = []  # told of each output that changes
        self.outputs: dict[int, float] = {}  # each driven pin's level, or its share of time high
        self.hertz: dict[int, float] = {}  # for those that swing
        self.inputs: dict[int, bool] = {}  # the pins that something outside holds high or low
        self.listeners: dict[int, Callable[[int], None]] = {}  # the drivers' own, by pin
        self.broken = False  # while it is set, every pin and bus fails

    def drive(self, number: int, level: bool | None, at_us: int) -> None:
        """Hold a pin at a level, or let it go, as from that microsecond of the monotonic clock."""
        if level is None:
            self.inputs.pop(number, None)
        else:
            self.inputs[number] = level
        if listener := self.listeners.get(number):
            listener(at_us)

    def check(self) -> None:
        if self.broken:
            raise OSError(errno.EIO, os.strerror(errno.EIO))

    def gpio(self, part: str, chip: int) -> Gpio:
        gpiozero = require("gpiozero", part)
        from duocade_parts.emulated.pins import EmulatedFactory

        return Gpio(part, EmulatedFactory(self), (gpiozero.GPIOZeroError, OSError))

    def spi(self, part: str, bus: int, chip_select: int, hertz: int) -> Spi:
        with opening(part, f"the emulated SPI{bus}"):
            self.check()
        return _EmulatedSpi(self, (bus, chip_select))


@dataclass
class _EmulatedSpi:
    board: EmulatedBoard
    place: tuple[int, int]

    def xfer2(self, sent: list[int], /) -> list[int]:
        self.board.check()
        chip = self.board.chips.get(self.place)
        return chip(sent) if chip else [0] * len(sent)

    def close(self) -> None:
        """Leave the chip as it is."""
