"""Multiplexes the digits."""

from contextlib import ExitStack

from display_nodes.digits.parameters import (
    ACTIVE_LOW,
    BCD_PINS,
    DWELL,
    PART,
    SELECT_PINS,
    claims,
    four_pins,
)
from display_nodes.digits.protocol import Scan
from duocade_kit.parameters import Setting
from duocade_parts.board import REAL, Board
from duocade_parts.descriptor import BRIGHTNESS
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.pins import refuse_clashes


class Digits:
    def __init__(self, setting: Setting, board: Board) -> None:
        self._bcd, self._selects = four_pins(setting, BCD_PINS), four_pins(setting, SELECT_PINS)
        refuse_clashes(claims(setting))
        self._off, self._dwell = setting(ACTIVE_LOW), setting(DWELL) / 1000
        self._setting, self._scan, self._lit = setting, Scan(), self._selects[0]
        self._dark_seconds = 0.0  # what is left of a dimmed digit's turn
        with ExitStack() as opened:
            self._gpio = board.gpio(PART, setting(GPIO_CHIP))
            opened.callback(self._gpio.close)
            for pin in self._selects:
                self._gpio.take_output(pin, self._off)
            for pin in self._bcd:
                self._gpio.take_output(pin)
            opened.pop_all()

    def serve(self, wanted: str) -> float | None:
        """Light the next digit. The last goes out first, or it would show a ghost of this one."""
        self._gpio.write(self._lit, self._off)
        if rest := self._dark_seconds:
            self._dark_seconds = 0
            return rest
        if (turn := self._scan.step(wanted)) is None:
            return None
        place, code = turn
        for bit, pin in enumerate(self._bcd):
            self._gpio.write(pin, bool(code >> bit & 1))
        self._lit = self._selects[place]
        self._gpio.write(self._lit, not self._off)
        self._dark_seconds = self._dwell * (100 - self._setting(BRIGHTNESS)) / 100
        return self._dwell - self._dark_seconds

    def close(self) -> None:
        try:
            self._gpio.write(self._lit, self._off)
        finally:
            self._gpio.close()


def open_digits(setting: Setting, board: Board = REAL) -> Digits:
    return Digits(setting, board)
