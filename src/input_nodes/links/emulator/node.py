"""The base of the node that emulates a link."""

from functools import partial
from typing import Any

from duocade_bus.node import CabinetNode
from input_nodes.links.emulator.medium import Medium
from input_nodes.links.emulator.ports import PtyPorts, port_of
from input_nodes.links.link import Link
from input_nodes.links.topics import BOARDS, in_range_topic, plugged_topics


class EmulatorNode(CabinetNode):
    def serve(self, link: Link, medium: Medium[Any, Any]) -> None:
        """Give each board its port, and obey the topics that unplug them."""
        paths = {board: port_of(link.name, board, self.get_namespace()) for board in BOARDS}
        self._ports = PtyPorts(medium, paths)
        for board, topic in plugged_topics(link.name).items():
            self.listen(topic, partial(self._ports.plug, board))
        self.listen(in_range_topic(link.name), partial(setattr, medium, "in_range"))

    def close(self) -> None:
        self._ports.close()
