"""An emulated stick, whose switches close once it is pushed half way."""

from collections.abc import Mapping
from functools import partial

from duocade_kit import AXIS_CENTRE
from duocade_kit.parameters import Setting
from input_nodes.arcade_stick.driver import open_arcade_stick, wiring_of
from input_nodes.arcade_stick.parameters import DIRECTIONS
from input_nodes.buttons.emulator import EmulatedSwitches


class EmulatedArcadeStick(EmulatedSwitches):
    def __init__(self, setting: Setting) -> None:
        super().__init__(wiring_of(setting), setting)
        self.open = partial(open_arcade_stick, setting, board=self.board)

    def move(self, values: Mapping[str, int], stamp_us: int, text: str = "") -> None:
        pushes = {axis: values.get(axis, AXIS_CENTRE) - AXIS_CENTRE for axis in DIRECTIONS}
        closed = {
            DIRECTIONS[axis][push > 0]: 1
            for axis, push in pushes.items()
            if abs(push) >= AXIS_CENTRE // 2
        }
        super().move(closed, stamp_us)
