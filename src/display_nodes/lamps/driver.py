"""Lights the lamps."""

from contextlib import ExitStack

from display_nodes.lamps.parameters import PART
from display_nodes.lamps.protocol import Wiring
from duocade_kit import Lamps
from duocade_kit.parameters import Setting
from duocade_parts.board import REAL, Board
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.piface import PIFACE_BOARD, PiFace
from duocade_parts.pins import number_of, on_piface

REFRESH_SECONDS = 1.0  # a PiFace that lost its power has forgotten its outputs


class LampDriver:
    def __init__(self, setting: Setting, board: Board) -> None:
        self._wiring = Wiring(setting)
        dark = self._wiring.levels(Lamps())
        self._on_gpio = [pin for pin in dark if not on_piface(pin)]
        self._on_piface = [pin for pin in dark if on_piface(pin)]
        self._mask = sum(1 << number_of(pin) for pin in self._on_piface)
        with ExitStack() as opened:  # each is darkened and let go, even if the other has failed
            if self._on_piface:
                self._piface = PiFace(PART, board, setting(PIFACE_BOARD))
                opened.callback(self._piface.close)
                opened.callback(self._write_piface, dark)
            if self._on_gpio:
                self._gpio = board.gpio(PART, setting(GPIO_CHIP))
                opened.callback(self._gpio.close)
                for pin in self._on_gpio:
                    self._gpio.take_output(number_of(pin), bool(dark[pin]))
                opened.callback(self._write_gpio, dark)
            self._opened = opened.pop_all()

    def serve(self, wanted: Lamps) -> float:
        levels = self._wiring.levels(wanted)
        self._write_gpio(levels)
        if self._on_piface:
            self._write_piface(levels)
        return REFRESH_SECONDS

    def close(self) -> None:
        self._opened.close()

    def _write_gpio(self, levels: dict[str, float]) -> None:
        for pin in self._on_gpio:
            self._gpio.dim(number_of(pin), levels[pin])

    def _write_piface(self, levels: dict[str, float]) -> None:
        high = sum(1 << number_of(pin) for pin in self._on_piface if levels[pin])
        self._piface.write_outputs(high, self._mask)


def open_lamps(setting: Setting, board: Board = REAL) -> LampDriver:
    return LampDriver(setting, board)
