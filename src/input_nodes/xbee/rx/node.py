"""Publishes what comes over the radio, as if the controls were wired to this board."""

import secrets

from duocade_bus.node import Placement
from duocade_bus.reporter import Reporter
from duocade_engine import topics
from duocade_engine.clocks import steady_us, wall_us
from duocade_engine.messages.inputs import Report
from duocade_kit import AXES
from input_nodes.xbee.link_node import LinkNode
from input_nodes.xbee.protocol.end import End
from input_nodes.xbee.protocol.original import OriginalReceiver
from input_nodes.xbee.protocol.receiver import Receiver
from input_nodes.xbee.rx.parameters import ORIGINAL_AXIS, PARAMETERS, PROTOCOL
from input_nodes.xbee.rx.time_of_day import TimeOfDay


class RxNode(LinkNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._axes, self._buttons = Reporter(self, topics.AXES), Reporter(self, topics.BUTTONS)
        self._time_of_day = TimeOfDay(steady_us, wall_us)
        original = self.setting(PROTOCOL) == "original"
        end: End = (
            OriginalReceiver(self._publish, self.setting(ORIGINAL_AXIS))
            if original
            else Receiver(self._publish, secrets.randbits(16))
        )
        self.attach(end, "display", topics.LINK_STATUS, may_be_transparent=original)

    def _publish(self, report: Report) -> None:
        stamp_us, values = self._time_of_day.at(report.stamp_us or steady_us()), report.values
        self._axes.update({axis: values[axis] for axis in AXES if axis in values}, stamp_us)
        switches = {name: value for name, value in values.items() if name not in AXES}
        self._buttons.update(switches, stamp_us, report.text)
