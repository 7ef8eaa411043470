"""Shows `display/digits` on four seven-segment digits."""

from functools import partial

from display_nodes.digits.driver import open_digits
from display_nodes.digits.emulator import EmulatedDigits
from display_nodes.digits.parameters import PARAMETERS
from duocade_bus.health import Health
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.parameters import PROFILE
from duocade_bus.worker import Worker
from duocade_engine import topics
from duocade_kit.screens import DARK
from duocade_parts.board import REAL


class DigitsNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        board = REAL
        if self.setting(PROFILE) != "hardware":
            board = EmulatedDigits(self.setting, self.sender(topics.emulated(topics.DIGITS))).board
        self._worker = Worker(partial(open_digits, self.setting, board), DARK.digits, Health(self))
        self.listen(topics.DIGITS, self._worker.want)

    def close(self) -> None:
        self._worker.close()
