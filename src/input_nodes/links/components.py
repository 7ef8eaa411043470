"""The bases of the components at the two ends of a link."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from duocade_bus import topics
from duocade_bus.host import Host
from duocade_bus.reporter import Reporter
from duocade_engine.controls.sources import Movers
from duocade_engine.messages.health import ERROR, OK, LinkStatus
from duocade_engine.messages.inputs import Report
from duocade_engine.system.clocks import steady_us
from duocade_kit import ALL_AXES, Event
from input_nodes.clocks import Clocks
from input_nodes.links.driver import LinkDriver, Transport
from input_nodes.links.emulator.ports import port_of
from input_nodes.links.link import Link
from input_nodes.links.protocol.endpoint import Endpoint
from input_nodes.links.protocol.receiver import LinkReceiver
from input_nodes.links.protocol.sender import LinkSender
from input_nodes.links.topics import CONTROLLER_INPUTS, CONTROLLER_LINK_STATUS
from input_nodes.relay import Relay

STATUS_SECONDS = 0.5
_SETTLING_US = 3_000_000  # a link that has not yet come up is no news


class LinkComponent:
    """Runs an endpoint over a port, and publishes how the link is doing."""

    link: ClassVar[Link]
    _host: Host

    def real_port(self) -> str:
        raise NotImplementedError

    def transport(self, port: str) -> Transport:
        raise NotImplementedError

    def _attach(self, endpoint: Endpoint, board: str, topic: topics.Topic[LinkStatus]) -> None:
        self.emulated = not self.link.is_real(self._host.setting)
        if self.emulated:
            self._port = str(port_of(self.link.name, board, self._host.namespace))
        else:
            self._port = self.real_port()
        self._send_status = self._host.sender(topic)
        self._settled_us = steady_us() + _SETTLING_US
        # A port that is there and cannot be used needs a person. One that is missing may come.
        absent = self.emulated or not os.path.lexists(self._port)
        transport = self.transport(self._port)
        self._driver = LinkDriver(endpoint, transport, self._report, absent=absent)
        self._driver.start()
        self._host.on_shutdown(self._driver.close)
        self._host.every(STATUS_SECONDS, self._report)

    def _report(self) -> None:
        with self._driver.lock:  # or an older status could be published last
            status = self._driver.status()
            self._send_status(status)
            if status.up or (self._driver.fault and not self.emulated):
                self._settled_us = 0
            if steady_us() >= self._settled_us and not self._host.finished:
                self._diagnose(status)

    def _diagnose(self, status: LinkStatus) -> None:
        fault = self._driver.fault
        if fault and self.emulated and not Path(self._port).exists():
            fault = f"the emulated port is unplugged, or {self.link.emulator.name} is not running"
        self._host.health.set(
            OK if status.up else ERROR,
            "the link is up" if status.up else f"{fault or status.reason}; trying again",
            loss_percent=round(status.loss * 100),
            retries=status.retries,
            round_trip_ms=round(status.round_trip * 1000),
            **self._driver.transport.details,
        )


class SenderComponent(LinkComponent):
    """Sends everything on the controller board's input topics over the link."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._endpoint = LinkSender(secrets.randbits(16))
        Relay(host, topics.INPUTS, Movers(), self._put, steady_us)
        self._attach(self._endpoint, "controller", CONTROLLER_LINK_STATUS)

    def _put(self, events: list[Event]) -> None:
        with self._driver.changing():
            self._endpoint.put(events)


class ReceiverComponent(LinkComponent):
    """Publishes what comes over the link, as if the controls were wired to this board."""

    def __init__(self, host: Host) -> None:
        self._host = host
        # A packet does not say who pressed. Where the sender is in this graph, its inputs do.
        Relay(host, CONTROLLER_INPUTS, movers := Movers())
        self._axes = Reporter(host, topics.AXES, movers)
        self._buttons = Reporter(host, topics.BUTTONS, movers)
        self._clocks = Clocks()
        self._attach(self.endpoint(self._publish), "display", topics.LINK_STATUS)

    def endpoint(self, deliver: Callable[[Report], object]) -> Endpoint:
        return LinkReceiver(deliver, secrets.randbits(16))

    def _publish(self, report: Report) -> None:
        stamp_us, values = self._clocks.to_wall(report.stamp_us or steady_us()), report.values
        self._axes.update({axis: values[axis] for axis in ALL_AXES if axis in values}, stamp_us)
        switches = {name: value for name, value in values.items() if name not in ALL_AXES}
        self._buttons.update(switches, stamp_us, report.text)
