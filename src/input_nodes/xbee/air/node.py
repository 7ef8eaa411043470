"""Provides both boards' radios, where there are no real ones."""

from functools import partial

from duocade_bus.node import CabinetNode, Placement
from duocade_engine.clocks import steady_us
from input_nodes.xbee.air import parameters
from input_nodes.xbee.emulator.air import Air, Conditions
from input_nodes.xbee.emulator.bench import Bench
from input_nodes.xbee.emulator.places import port_of
from input_nodes.xbee.topics import IN_RANGE, PLUGGED


class AirNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, parameters.PARAMETERS)
        conditions = Conditions(
            delay_us=self.setting(parameters.DELAY) * 1000,
            jitter_us=self.setting(parameters.JITTER) * 1000,
            loss_percent=self.setting(parameters.LOSS),
            duplicate_percent=self.setting(parameters.DUPLICATES),
            outage_every_us=self.setting(parameters.OUTAGE_EVERY) * 1000,
            outage_length_us=self.setting(parameters.OUTAGE_LENGTH) * 1000,
            rssi=self.setting(parameters.RSSI),
        )
        air = Air(conditions, self.setting(parameters.SEED), steady_us())
        baud = self.setting(parameters.BAUD)
        air.add_pair(self.setting(parameters.API_MODE), None if baud == "auto" else int(baud))
        self._bench = Bench(air, {board: port_of(board, self.get_namespace()) for board in PLUGGED})
        for board, topic in PLUGGED.items():
            self.listen(topic, partial(self._bench.plug, board))
        self.listen(IN_RANGE, partial(setattr, air, "in_range"))

    def close(self) -> None:
        self._bench.close()
