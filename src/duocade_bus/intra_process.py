"""Intra-process delivery, which rclcpp has and rclpy lacks.

Nodes in the publisher's process get the plain value first. Then the message is published, if it is
latched or anyone else subscribes. Every publisher and subscription is still in the graph.

A screen or a sound is delivered at once, before its sender computes the next. Any other value waits
until the running callback has returned, so a node is never called from inside its own callback.
"""

import threading
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from duocade_bus.topics import EVENTS


class LocalTopic:
    """A topic's publishers and subscribers in this process."""

    def __init__(self) -> None:
        self.senders: set[str] = set()  # the names of their nodes
        self.take_values: list[Callable[[Any], object]] = []
        self.take_bytes: list[Callable[[bytes], object]] = []
        self.polls: list[Callable[[], object]] = []  # each reads a polled subscription
        self._published: deque[int] = deque(maxlen=EVENTS.depth)

    def deliver(self, value: object) -> None:
        for take in self.take_values:
            take(value)

    def publish(self, publisher: Any, serialize: Callable[[], bytes], *, latched: bool) -> None:
        """Send a message to the subscribers that have not had its value."""
        local = len(self.take_values) + len(self.take_bytes)
        wanted_outside = latched or publisher.get_subscription_count() > local
        if not local:
            publisher.publish(serialize())
        elif wanted_outside or self.take_bytes:
            data = serialize()
            for take in self.take_bytes:
                take(data)
            if wanted_outside:
                self._published.appendleft(_fingerprint(data))
                publisher.publish(data)

    def is_echo(self, data: bytes, node_name: str) -> bool:
        """Return whether a message from the middleware was delivered here already."""
        may_be_ours = not node_name or node_name in self.senders
        return may_be_ours and _fingerprint(data) in self._published


def _fingerprint(data: bytes) -> int:
    """Return a message's hash, without the header and padding that a middleware may change."""
    return hash(data[4:].rstrip(b"\0"))


class IntraProcess:
    """The deliveries that wait for the main loop. Any thread may add to them."""

    def __init__(self) -> None:
        self.topics: defaultdict[str, LocalTopic] = defaultdict(LocalTopic)  # by their full names
        self._wake: Callable[[], object] | None = None
        self._main = threading.get_ident()
        self._deliveries: deque[Callable[[], object]] = deque()
        self._publications: deque[Callable[[], object]] = deque()
        self._closed = False

    def start(self, wake: Callable[[], object]) -> None:
        """Deliver what was sent while the nodes were made. `wake` makes the loop call `flush`."""
        self.flush()
        self._wake = wake

    def add(
        self, deliver: Callable[[], object], publish: Callable[[], object], *, at_once: bool
    ) -> None:
        if self._closed:
            publish()
            return
        on_main = threading.get_ident() == self._main
        if at_once and on_main and self._wake:
            deliver()
        else:
            self._deliveries.append(deliver)
        self._publications.append(publish)
        if self._wake and not on_main:
            self._wake()

    def poll_soon(self, topic: str) -> None:
        if not self._closed:
            self._deliveries += self.topics[topic].polls

    def flush(self) -> None:
        """Deliver all waiting values, and only then publish them, which is slower."""
        while waiting := self._deliveries or self._publications:
            waiting.popleft()()

    def close(self) -> None:
        """Stop delivering, since the nodes are about to close. Messages are still published."""
        self._closed = True
        self._deliveries.clear()
        self.flush()
