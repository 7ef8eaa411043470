"""Sends everything on the controller board's input topics over the radio."""

import secrets
from functools import partial

from duocade_bus.node import Placement
from duocade_engine import topics
from duocade_engine.clocks import steady_us
from duocade_engine.live.merge import Merger
from duocade_engine.messages.inputs import Report
from duocade_kit import Event
from input_nodes.xbee.link_node import LinkNode
from input_nodes.xbee.protocol.sender import Sender
from input_nodes.xbee.topics import CONTROLLER_LINK_STATUS
from input_nodes.xbee.tx.parameters import PARAMETERS


class TxNode(LinkNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._merger = Merger()
        self._end = Sender(secrets.randbits(16))
        for topic in (topics.BUTTONS, topics.AXES):
            self.listen(topic, partial(self._receive, topic.name))
        self.on_heartbeat(lambda: self._put(self._merger.watch(steady_us())))
        self.attach(self._end, "controller", CONTROLLER_LINK_STATUS)

    def _receive(self, topic: str, report: Report) -> None:
        self._put(self._merger.accept(report, steady_us(), topic=topic))

    def _put(self, events: list[Event]) -> None:
        if events:
            with self.station.changing():
                self._end.put(events)
