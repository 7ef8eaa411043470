"""Shows `display/lamps` on the colour lamp and the players' lamps."""

from display_nodes.lamps.driver import open_lamps
from display_nodes.lamps.emulator import EmulatedLamps
from display_nodes.lamps.parameters import PARAMETERS
from duocade_bus.health import Health
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.parameters import PROFILE
from duocade_bus.worker import Device, Worker
from duocade_engine import topics
from duocade_kit import Lamps
from duocade_parts.emulated.observed import Observed


class LampsNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._emulator = None
        if self.setting(PROFILE) != "hardware":
            self._emulator = EmulatedLamps(self.setting, self.sender(topics.emulated(topics.LAMPS)))
        self._worker = Worker(self._open, Lamps(), Health(self))
        self.listen(topics.LAMPS, self._worker.want)

    def close(self) -> None:
        self._worker.close()

    def _open(self) -> Device[Lamps]:
        if self._emulator:
            return Observed(open_lamps(self.setting, self._emulator.board), self._emulator.look)
        return open_lamps(self.setting)
