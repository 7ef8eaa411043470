"""What the nodes at both ends of the link do alike."""

from dataclasses import replace

from duocade_bus.health import Health
from duocade_bus.node import CabinetNode
from duocade_bus.parameters import PROFILE
from duocade_engine.clocks import steady_us
from duocade_engine.messages.health import ERROR, OK, LinkStatus
from duocade_engine.topics import Topic
from input_nodes.xbee.connect import Hookup
from input_nodes.xbee.emulator.places import port_of
from input_nodes.xbee.parameters import BAUD, PARTNER, PORT, STOP_BITS
from input_nodes.xbee.protocol.end import End
from input_nodes.xbee.station import Station

STATUS_SECONDS = 0.5
_SETTLING_US = 3_000_000  # a link that has not yet come up is no news


class LinkNode(CabinetNode):
    def attach(
        self, end: End, board: str, topic: Topic[LinkStatus], *, may_be_transparent: bool = False
    ) -> None:
        """Serve `end` through that board's radio, and publish how the link is doing."""
        hookup = Hookup(
            self.get_name(),
            self.setting(PORT),
            self.setting(BAUD),
            self.setting(STOP_BITS),
            self.setting(PARTNER),
            speaks_first=board == "controller",
            may_be_transparent=may_be_transparent,
        )
        emulated = self.setting(PROFILE) != "hardware"
        self._emulated_port = port_of(board, self.get_namespace()) if emulated else None
        if emulated:
            hookup = replace(hookup, port=str(self._emulated_port), partner="")
        self._send_status, self._health = self.sender(topic), Health(self)
        self._settled_us = steady_us() + _SETTLING_US
        self.station = Station(end, hookup, self._report, patient=emulated)
        self.station.start()
        self.every(STATUS_SECONDS, self._report)

    def close(self) -> None:
        self.station.close()

    def _report(self) -> None:
        with self.station.lock:  # or an older status could be published last
            status = self.station.status()
            self._send_status(status)
            if status.up:
                self._settled_us = 0
            if steady_us() >= self._settled_us and not self.finished:
                self._diagnose(status)

    def _diagnose(self, status: LinkStatus) -> None:
        partner, fault = self.station.pairing.partner, self.station.fault
        if fault and self._emulated_port and not self._emulated_port.exists():
            fault = "the emulated radio is unplugged, or xbee_air is not running"
        self._health.set(
            OK if status.up else ERROR,
            "the link is up" if status.up else f"{fault or status.reason}; trying again",
            loss_percent=round(status.loss * 100),
            retries=status.retries,
            round_trip_ms=round(status.round_trip * 1000),
            rssi_dbm=status.rssi,
            baud=self.station.baud,
            partner="" if partner is None else f"{partner:016X}",
        )
