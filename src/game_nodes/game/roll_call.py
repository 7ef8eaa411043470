"""Waiting for the rest of the graph before tick 0."""

from collections.abc import Iterable

from duocade_bus import topics
from duocade_bus.node import CabinetNode, steady_us

PATIENCE_US = 10_000_000


class RollCall:
    """A node is up once it is in the graph and, if it is an input, has been heard."""

    def __init__(self, node: CabinetNode, expected: Iterable[str]) -> None:
        self._node = node
        self._expected = set(expected)
        self._heard: set[tuple[str, str]] = set()
        self._deadline_us = steady_us() + PATIENCE_US

    def heard(self, source: str, topic: str) -> None:
        if source in self._expected:
            self._heard.add((source, topic))

    def is_over(self) -> bool:
        missing = self._missing()
        if missing and steady_us() > self._deadline_us:
            self._node.warn_once(f"starting without {', '.join(sorted(missing))}")
            return True
        return not missing

    def _missing(self) -> set[str]:
        node, here = self._node, self._node.get_namespace()
        present = {name for name, space in node.get_node_names_and_namespaces() if space == here}
        unheard = {
            publisher.node_name
            for topic in (topics.BUTTONS.name, topics.AXES.name)
            for publisher in node.get_publishers_info_by_topic(topic)
            if (publisher.node_name, topic) not in self._heard
        }
        return self._expected - (present - unheard)
