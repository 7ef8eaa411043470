"""Publishes the buttons, the DIP switches and typed text on `input/buttons`."""

from collections.abc import Mapping

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter
from duocade_kit import AXES
from input_nodes.sim_panel import SimPanel


class ButtonsNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement)
        self._buttons = Reporter(self, topics.BUTTONS)
        SimPanel(self, self._changed)

    def _changed(self, values: Mapping[str, int], stamp_us: int, text: str) -> None:
        switches = {name: value for name, value in values.items() if name not in AXES}
        self._buttons.update(switches, stamp_us, text)
