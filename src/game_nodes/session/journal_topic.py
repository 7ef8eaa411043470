"""The topic `game/journal`, as a game or replay node writes and reads it.

A subscriber that joins in the middle of a match is sent the match's past, as a few `packs`.
"""

from collections import deque
from collections.abc import Callable
from itertools import product
from typing import Any

from rclpy.duration import Duration
from rclpy.event_handler import PublisherEventCallbacks

from duocade_bus import topics
from duocade_bus.conversion import Conversion
from duocade_bus.node import CabinetNode
from duocade_bus.ros_types import profile
from duocade_bus.subscription import Received
from duocade_engine.match.journal import packs
from duocade_engine.match.journal.recording import MAX_TICKS
from duocade_engine.messages.journal import End, JournalEntry
from duocade_engine.system.clocks import steady_us
from duocade_kit import SECOND_US, BadInput

STOCK_RECORDER = "rosbag2_recorder"  # the name of the node of `ros2 bag record`
STOCK_DEPTH = 10  # the messages that its subscription keeps waiting
PACKS_A_BEAT = 3
# When the past is sent, after a subscriber has joined. It is sent again because a busy recorder
# may drop a message, and `ros2 bag play` may drop those at the start of a bag.
SEND_AFTER_US = (0, SECOND_US, 3 * SECOND_US)
KEEP_ENDED_US = 2 * SECOND_US  # for a recorder that joined in a match's last moment
DISCOVERY_US = 5 * SECOND_US  # within which two running nodes have found each other's topics
_PACK_BYTES = 128 * 2**10  # before compression


class _Past:
    """One match's entries so far, as packs. A match of 24 hours takes about 15 MiB."""

    def __init__(self) -> None:
        self.ended_us: int | None = None
        self._full: list[JournalEntry] = []
        self._latest: list[bytes] = []
        self._latest_bytes = 0

    def add(self, entry: JournalEntry, data: bytes) -> None:
        self._last = entry
        self._latest.append(data)
        self._latest_bytes += len(data)
        if len(self._latest) == packs.MAX_ENTRIES or self._latest_bytes >= _PACK_BYTES:
            self._full, self._latest, self._latest_bytes = self.packs(), [], 0
        if isinstance(entry.body, End):
            self.ended_us = steady_us()

    def packs(self) -> list[JournalEntry]:
        return self._full + ([packs.pack(self._latest, self._last)] if self._latest else [])


class JournalTopic:
    """Publishes this cabinet's entries, and calls `arrived` with anyone else's.

    Those may come out of order and more than once. `arrived` gets a pack's entries, not the pack.
    """

    def __init__(self, node: CabinetNode, arrived: Callable[[JournalEntry], None]) -> None:
        self._node, self._arrived = node, arrived
        self._own_name = node.get_name(), node.get_namespace()
        self._conversion = Conversion(topics.JOURNAL)
        self._pasts: dict[str, _Past] = {}  # by match id
        self._sends: list[tuple[int, _Past]] = []  # each with the time at which it is due
        self._unsent: deque[JournalEntry] = deque()  # packs
        self._sent_in_beat = self._packs_in_beat = 0
        self._began_us = steady_us()
        self._publisher = node.create_publisher(
            self._conversion.kind,
            topics.JOURNAL.name,
            profile(topics.JOURNAL.qos),
            event_callbacks=PublisherEventCallbacks(matched=self._on_matched),
        )
        qos = profile(topics.JOURNAL.qos)
        node.subscribe(self._conversion.kind, topics.JOURNAL.name, qos, self._receive, polled=True)
        node.on_heartbeat(self._beat)

    @property
    def busy(self) -> bool:
        """Whether the node should stay up, because a recorder has yet to get some entries."""
        return bool(self._pasts) and (
            bool(self._unsent)
            or any(due_us <= steady_us() for due_us, _ in self._sends)
            or self._overran_recorder()
            or self._awaits_recorder()
            or not self._publisher.wait_for_all_acked(Duration(nanoseconds=1))
        )

    def publish(self, entry: JournalEntry) -> None:
        data = self._send(entry)
        self._sent_in_beat += 1
        if not entry.sequence:
            self._pasts[entry.match_id] = _Past()
        if entry.tick > MAX_TICKS:  # no reader takes such a match
            self._pasts.pop(entry.match_id, None)
        if past := self._pasts.get(entry.match_id):
            past.add(entry, data)

    def _send(self, entry: JournalEntry) -> bytes:
        data = self._conversion.serialize(entry)
        self._publisher.publish(data)
        self._node.poll_soon(self._publisher.topic_name)
        return data

    def _on_matched(self, status: Any) -> None:
        if status.total_count_change > 0:
            times = [steady_us() + after_us for after_us in SEND_AFTER_US]
            self._sends = list(product(times, self._pasts.values()))
            self._send_due()

    def _beat(self) -> None:
        now_us = steady_us()
        if self._overran_recorder():
            self._sends += [(now_us, past) for past in self._pasts.values()]
        self._sent_in_beat = self._packs_in_beat = 0
        self._send_due()
        self._pasts = {
            match_id: past
            for match_id, past in self._pasts.items()
            if past.ended_us is None or now_us - past.ended_us < KEEP_ENDED_US
        }

    def _send_due(self) -> None:
        if self._sends and not self._unsent:
            now_us = steady_us()
            due = dict.fromkeys(past for due_us, past in self._sends if due_us <= now_us)
            self._sends = [each for each in self._sends if each[0] > now_us]
            self._unsent += [pack for past in due for pack in past.packs()]
        while self._unsent and self._packs_in_beat < PACKS_A_BEAT:
            self._packs_in_beat += 1
            self._send(self._unsent.popleft())

    def _has_stock_recorder(self) -> bool:
        subscribers = self._node.get_subscriptions_info_by_topic(self._publisher.topic_name)
        return any(each.node_name.startswith(STOCK_RECORDER) for each in subscribers)

    def _overran_recorder(self) -> bool:
        """Return whether more was sent at once than a stock recorder keeps, as in a take-over."""
        return self._sent_in_beat > STOCK_DEPTH and self._has_stock_recorder()

    def _awaits_recorder(self) -> bool:
        """Return whether a recorder is running that may not have found the topic yet."""
        return (
            steady_us() - self._began_us < DISCOVERY_US
            and any(name.startswith(STOCK_RECORDER) for name in self._node.get_node_names())
            and not self._has_stock_recorder()
        )

    def _receive(self, messages: list[Received]) -> None:
        node, name = self._node, topics.JOURNAL.name
        for data, publisher in messages:
            if (publisher.name, publisher.namespace) == self._own_name:
                continue
            try:
                entries = [self._conversion.deserialize(data)]
                if packs.is_pack(entries[0]):
                    entries = list(map(self._conversion.deserialize, packs.unpack(entries[0])))
            except (BadInput, ValueError, RuntimeError) as error:
                node.warn_once(f"dropped a malformed message on {name}: {error}", name)
                continue
            for entry in entries:
                self._arrived(entry)
