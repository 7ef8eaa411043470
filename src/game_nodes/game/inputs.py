"""Everything that arrives from the controller, as events that wait for their tick."""

from collections.abc import Callable
from functools import partial

from duocade_bus import topics
from duocade_bus.clocks import steady_us
from duocade_bus.merge import Merger
from duocade_bus.messages.health import LinkStatus
from duocade_bus.messages.inputs import Report
from duocade_bus.node import CabinetNode
from duocade_kit import Event
from duocade_kit.controls import LINK_LOST
from game_nodes.game.link_watch import LinkWatch
from game_nodes.game.parameters import PAUSE_WITHOUT


class Inputs:
    """Events are stamped by the steady clock.

    `before_events` is called before any are added, and `after_press` when one was a press.
    """

    def __init__(self, node: CabinetNode) -> None:
        self.before_events: Callable[[], None] = lambda: None
        self.after_press: Callable[[], None] = lambda: None
        self._merger = Merger()
        self._link = LinkWatch(node.setting(PAUSE_WITHOUT))
        self._waiting: list[Event] = []
        self._told_lost = False
        for topic in (topics.BUTTONS, topics.AXES):
            node.listen(topic, partial(self._receive, topic.name))
        node.listen(topics.LINK_STATUS, self._receive_status)
        node.on_heartbeat(self._watch)

    @property
    def link_lost(self) -> bool:
        return self._link.is_lost(steady_us())

    def has_heard(self, source: str, topic: str) -> bool:
        return self._merger.knows(source, topic=topic)

    def take(self) -> list[Event]:
        """Give the events since the last call."""
        events, self._waiting = self._waiting, []
        return events

    def _receive(self, topic: str, report: Report) -> None:
        now_us = steady_us()
        self._link.heard_input(now_us)
        self._add(self._merger.accept(report, now_us, topic=topic), now_us)

    def _receive_status(self, status: LinkStatus) -> None:
        self._link.heard_status(status, steady_us())
        self._watch()

    def _watch(self) -> None:
        now_us = steady_us()
        self._add(self._merger.watch(now_us), now_us)

    def _add(self, events: list[Event], now_us: int) -> None:
        if self._link.is_lost(now_us) != self._told_lost and self._link.has_been_up:
            self._told_lost = not self._told_lost
            events.insert(0, Event(LINK_LOST, int(self._told_lost), now_us))
        if events:
            self.before_events()
            self._waiting += events
            if any(event.is_press for event in events):
                self.after_press()
