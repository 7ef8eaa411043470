"""Everything that arrives from the controller, as events that wait for their tick."""

from collections.abc import Callable
from functools import partial

from duocade_bus import topics
from duocade_bus.merge import Merger
from duocade_bus.messages.inputs import Report
from duocade_bus.node import CabinetNode, steady_us
from duocade_kit import Event
from duocade_kit.controls import LINK_LOST
from game_nodes.game.link_watch import LinkWatch
from game_nodes.game.parameters import PAUSE_WITHOUT


class Inputs:
    """Events are stamped by the steady clock.

    `before_report` is called ahead of each message, and `after_press` when one held a press.
    """

    def __init__(self, node: CabinetNode) -> None:
        self.before_report: Callable[[], None] = lambda: None
        self.after_press: Callable[[], None] = lambda: None
        self._merger = Merger()
        self._link = LinkWatch(node.setting(PAUSE_WITHOUT))
        self._waiting: list[Event] = []
        self._told_lost = False
        for topic in (topics.BUTTONS, topics.AXES):
            node.listen(topic, partial(self._receive, topic.name))
        node.listen(topics.LINK_STATUS, lambda status: self._link.heard_status(status, steady_us()))

    @property
    def link_lost(self) -> bool:
        return self._link.is_lost(steady_us())

    def has_heard(self, source: str, topic: str) -> bool:
        return self._merger.knows(source, topic=topic)

    def take(self) -> list[Event]:
        """Give the events since the last call."""
        now_us = steady_us()
        events, self._waiting = self._waiting + self._merger.watch(now_us), []
        if self.link_lost != self._told_lost:
            self._told_lost = not self._told_lost
            events.insert(0, Event(LINK_LOST, int(self._told_lost), now_us))
        return events

    def _receive(self, topic: str, report: Report) -> None:
        self.before_report()
        now_us = steady_us()
        self._link.heard_input(now_us)
        events = self._merger.accept(report, now_us, topic=topic)
        self._waiting += events
        if any(event.is_press for event in events):
            self.after_press()
