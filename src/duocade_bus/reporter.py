"""The sending end of an input topic."""

import secrets
import threading
from collections.abc import Mapping

from duocade_bus.messages.header import wall_us
from duocade_bus.messages.inputs import MAX_TYPED, Report
from duocade_bus.node import CabinetNode
from duocade_bus.topics import Topic
from duocade_kit import BUTTONS

HEARTBEAT_SECONDS = 0.1


class Reporter:
    """Publishes a source's whole state on every change, and ten times a second."""

    def __init__(self, node: CabinetNode, topic: Topic[Report]) -> None:
        self.send = node.sender(topic)
        self._name = node.get_name()
        self._boot_id = secrets.randbits(32)
        self._sequence = 0
        self._in_order = threading.Lock()  # `update` may be called from a device's own thread
        self._values: dict[str, int] = {}
        node.every(HEARTBEAT_SECONDS, self._repeat)

    def update(self, values: Mapping[str, int], stamp_us: int, text: str = "") -> None:
        """Report the state that was seen at that time of day, and anything typed."""
        state = {name: value for name, value in values.items() if value or name not in BUTTONS}
        with self._in_order:
            if text or state != self._values:
                self._values = state
                self._publish(stamp_us, text[:MAX_TYPED])

    def _repeat(self) -> None:
        with self._in_order:
            self._publish(wall_us(), "")

    def _publish(self, stamp_us: int, text: str) -> None:
        self._sequence += 1
        self.send(Report(self._values, stamp_us, text, self._name, self._boot_id, self._sequence))
