"""Publishes the stick and the dial on `input/axes`."""

from collections.abc import Mapping

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter
from duocade_kit import AXES
from input_nodes.sim_panel import SimPanel


class AdcNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement)
        self._axes = Reporter(self, topics.AXES)
        SimPanel(self, self._changed)

    def _changed(self, values: Mapping[str, int], stamp_us: int, text: str) -> None:
        self._axes.update({axis: values[axis] for axis in AXES if axis in values}, stamp_us)
