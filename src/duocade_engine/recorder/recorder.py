"""Sorts a cabinet's messages into bags, one a match. It blocks on the disk, and needs no ROS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duocade_engine import topics
from duocade_engine.bags.cdr import deserialize
from duocade_engine.bags.message import Channel, Message
from duocade_engine.bags.metadata import METADATA_FILE, describe
from duocade_engine.bags.reader import BagReader
from duocade_engine.bags.writer import BagWriter, remove_bag
from duocade_engine.journal.recording import MAX_HOURS, MAX_TICKS
from duocade_engine.messages.journal import Chunk, End, JournalEntry, Opening
from duocade_engine.recorder.paths import bag_file
from duocade_engine.topics import Topic
from duocade_kit import BadInput
from duocade_kit.controls import SYSTEM_BUTTONS

_NOT_PLAY = set(SYSTEM_BUTTONS) - {"start"}


@dataclass
class _OpenBag:
    """The match that is being written."""

    bag: BagWriter
    entries: int = 0
    played: bool = False


class Recorder:
    """`recorded` gives each topic by its full name. With no `folder`, only people's play is kept.

    `finished` is called with the match id and the folder of each bag that is closed and kept.
    """

    def __init__(
        self,
        recorded: Mapping[str, Topic[Any]],
        folder: Path | None,
        *,
        warn: Callable[[str], None],
        finished: Callable[[str, Path], None],
    ) -> None:
        self._channels = {Channel(name, t.type): describe(t) for name, t in recorded.items()}
        self._lasting = {name for name, t in recorded.items() if t.qos == topics.STATE}
        self._folder, self._warn, self._finished = folder, warn, finished
        self._standing: dict[Channel, Message] = {}  # screens that were up before a match began
        self._match_id: str | None = None
        self._open: _OpenBag | None = None
        self._first, self._failed = True, False

    @property
    def recording(self) -> bool:
        return self._open is not None

    def accept(self, message: Message) -> None:
        if message.channel.type == topics.JOURNAL.type:
            try:
                entry = deserialize(topics.JOURNAL, message.data)
            except (BadInput, ValueError):
                self._warn(f"dropped a malformed message on {topics.JOURNAL.name}: it is no entry")
                return
            self._guarded(lambda: self._follow(entry, message))
            return
        if message.channel.topic in self._lasting:
            self._standing[message.channel] = message
        if (current := self._open) and current.bag.has_room:
            self._guarded(lambda: current.bag.write(message))

    def sync(self) -> None:
        if self._open:
            self._guarded(self._open.bag.sync)

    def close(self) -> None:
        self._guarded(self._finish)

    def _guarded(self, work: Callable[[], None]) -> None:
        """Give up this match's bag if the disk fails. The next match tries again."""
        try:
            work()
        except OSError as error:
            current, self._open = self._open, None
            if current:
                current.bag.abandon()
            if not self._failed:
                where = current.bag.file.parent if current else error.filename
                self._warn(f"recording stopped, and the game goes on: {where}: {error.strerror}")
            self._failed = True

    def _follow(self, entry: JournalEntry, message: Message) -> None:
        if entry.match_id != self._match_id:
            self.close()
            self._match_id = entry.match_id
            self._begin(entry, message.time_ns)
        current = self._open
        if not current or entry.sequence < current.entries:
            return
        if entry.sequence > current.entries or entry.tick > MAX_TICKS:
            why = f"{MAX_HOURS} hours are the limit" if entry.tick > MAX_TICKS else "some was lost"
            self._warn(f"the bag {current.bag.file.parent} has only the match's beginning: {why}")
            self._finish()
            return
        current.bag.write(message)
        current.entries += 1
        current.played = current.played or _shows_play(entry)
        if isinstance(entry.body, End):
            self._finish()

    def _begin(self, entry: JournalEntry, time_ns: int) -> None:
        """A recorder that was restarted hears the last half minute again, and goes on from it."""
        file = bag_file(entry.match_id, self._folder)
        if file.with_name(METADATA_FILE).exists():
            return
        current = _OpenBag(BagWriter(file, self._channels))
        earlier = self._left_by_a_crash(current) if file.exists() else []
        if not current.entries:
            if entry.sequence or not isinstance(entry.body, Opening):
                return
            if all(entry.body.start.bots) and not self._folder:
                return
            earlier = [each._replace(time_ns=time_ns) for each in self._standing.values()]
        if self._folder and file.parent != self._folder and self._first:
            self._warn(f"{self._folder} is taken, so this match goes to {file.parent}")
        self._open, self._first = current, False
        current.bag.open(earlier)

    def _left_by_a_crash(self, current: _OpenBag) -> list[Message]:
        try:
            messages = [
                m for m in BagReader(current.bag.file).messages() if m.channel in self._channels
            ]
            journal = [m.data for m in messages if m.channel.type == topics.JOURNAL.type]
            current.played = any(_shows_play(deserialize(topics.JOURNAL, data)) for data in journal)
        except (BadInput, ValueError):
            return []
        current.entries = len(journal)
        return messages

    def _finish(self) -> None:
        current = self._open
        if not current:
            return
        if current.played or self._folder:
            current.bag.close()
            self._finished(self._match_id or "", current.bag.file.parent)
        else:
            current.bag.abandon()
            remove_bag(current.bag.file)
        self._open = None


def _shows_play(entry: JournalEntry) -> bool:
    """Tell a match from an opening screen that was only left. An axis may move by noise alone."""
    if isinstance(entry.body, Chunk):
        events = (event for _, event in entry.body.events if event.control not in _NOT_PLAY)
        return any(event.is_press or event.control == "text" for event in events)
    return isinstance(entry.body, End) and entry.body.reason in ("over", "crashed")
