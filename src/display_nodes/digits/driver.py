"""Multiplexes the digits. gpiozero's own display never lights a BCD 0, so the loop is ours."""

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
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.pins import refuse_clashes


class Digits:
    def __init__(self, setting: Setting, board: Board) -> None:
        self._bcd, self._selects = four_pins(setting, BCD_PINS), four_pins(setting, SELECT_PINS)
        refuse_clashes(claims(setting))
        self._off, self._dwell = setting(ACTIVE_LOW), setting(DWELL) / 1000
        self._scan, self._lit = Scan(), self._selects[0]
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
        if (turn := self._scan.step(wanted)) is None:
            return None
        place, code = turn
        for bit, pin in enumerate(self._bcd):
            self._gpio.write(pin, bool(code >> bit & 1))
        self._lit = self._selects[place]
        self._gpio.write(self._lit, not self._off)
        return self._dwell

    def close(self) -> None:
        try:
            self._gpio.write(self._lit, self._off)
        finally:
            self._gpio.close()


def open_digits(setting: Setting, board: Board = REAL) -> Digits:
    return Digits(setting, board)
