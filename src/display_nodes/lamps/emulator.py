"""Emulated lamps, on the pins that the settings name."""

from functools import partial
from typing import Any

from display_nodes.lamps.driver import open_lamps
from display_nodes.lamps.parameters import SEAT_PINS
from display_nodes.lamps.protocol import DIMMED, Wiring
from duocade_kit import Lamps
from duocade_kit.parameters import Setting
from duocade_parts.emulated.board import EmulatedBoard
from duocade_parts.emulated.piface import EmulatedPiFace
from duocade_parts.piface import PIFACE_BOARD
from duocade_parts.pins import number_of, on_piface


class EmulatedLamps:
    def __init__(self, setting: Setting) -> None:
        self._wiring = Wiring(setting)
        self.board = EmulatedBoard()
        self.piface = EmulatedPiFace(self.board, setting(PIFACE_BOARD))
        self.open = partial(open_lamps, setting, self.board)

    def shown(self) -> Lamps:
        strengths: dict[str, Any] = {lamp: self._strength(lamp) for lamp in self._wiring.pins}
        return Lamps(**{name: bool(v) if name in SEAT_PINS else v for name, v in strengths.items()})

    def _strength(self, lamp: str) -> int:
        shares = [self._share_lit(pin) for pin in self._wiring.pins[lamp]]
        if self._wiring.dims(lamp):
            return min(range(len(DIMMED)), key=lambda strength: abs(DIMMED[strength] - shares[0]))
        return sum(round(share) << bit for bit, share in enumerate(shares))

    def _share_lit(self, pin: str) -> float:
        high = (self.piface.output if on_piface(pin) else self.board.outputs.get)(number_of(pin))
        if high is None:
            return 0
        return 1 - high if self._wiring.active_low else high
