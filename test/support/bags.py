"""Journals and bags for tests: ours, and those of another recorder."""

import json
from collections import defaultdict

from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from duocade_bus import topics
from duocade_engine.match import registry
from duocade_engine.match.journal.writer import JournalWriter
from duocade_engine.storage.bags.cdr import serialize, types
from duocade_engine.storage.bags.message import Channel, Message
from duocade_engine.storage.recorder.recorder import Recorder
from duocade_kit import Bots, Event, Match, Start, time_of
from support.command import command

BEGAN_US = 1_800_000_000_000_000
JOURNAL = Channel("/game/journal", topics.JOURNAL.type)


def seats(game):
    return [str(seat + 1) for seat in range(registry.load(game).seats)]


def bots(game):
    return [word for seat in seats(game) for word in ("--bot", seat)]


def journal(game="colors", ticks=400, *, people=False, moves=(), began_us=BEGAN_US, **options):
    """Play a match, and give its entries and summary. A move is (tick, control, value)."""
    rules, entries, due = registry.load(game), [], defaultdict(list)
    match = Match(rules, Start.of(rules, 7, options, () if people else seats(game)))
    writer, players = (
        JournalWriter(match, entries.append, began_us=began_us, ranked=people),
        Bots(match),
    )
    for tick, control, value in moves:
        due[tick].append(Event(control, value, time_of(tick)))
    while not match.ending and match.ticks < ticks:
        match.step([*due[match.ticks + 1], *players.events()])
        writer.follow()
    writer.close()
    return entries, match.summary()


def message(entry):
    return Message(
        JOURNAL, (BEGAN_US + time_of(entry.tick)) * 1000, serialize(topics.JOURNAL, entry)
    )


class Harness:
    """A recorder, with what it has said."""

    def __init__(self, folder=None, recorded=(topics.JOURNAL,), finished=None):
        self.warnings, self.bags, self.unsaved = [], [], []

        def on_finished(match_id, bag, ended):
            if finished:
                finished(match_id, bag, ended)
            self.bags.append(bag)

        self.recorder = Recorder(
            {f"/{topic.name}": topic.in_bag for topic in recorded},
            folder,
            warn=self.warnings.append,
            finished=on_finished,
            unsaved=self.unsaved.append,
        )

    def hear(self, entries, *, sync_every=0):
        for count, entry in enumerate(entries, 1):
            self.recorder.accept(message(entry))
            if sync_every and count % sync_every == 0:
                self.recorder.sync()
        return self

    def crash(self):
        """Leave the disk as kill -9 would."""
        self.recorder.sync()
        [bag] = self.recorder._open.values()
        left = {file: file.read_bytes() for file in bag.file.parent.iterdir()}
        bag.abandon()
        for file, data in left.items():
            file.write_bytes(data)
        return bag.file


def stock_bag(folder, messages, storage="MCAP", compression="NONE"):
    """Write (topic's name, `Topic`, seconds, value or bytes) with the writer of rosbags."""
    writer = Writer(folder, version=8, storage_plugin=StoragePlugin[storage])
    writer.set_compression(CompressionMode[compression], CompressionFormat.ZSTD)
    with writer:
        connections = {}
        for name, topic, seconds, value in messages:
            if name not in connections:
                store = types(topic.type)
                connections[name] = writer.add_connection(name, topic.type, typestore=store)
            data = value if isinstance(value, bytes) else serialize(topic, value)
            writer.write(connections[name], (BEGAN_US + round(seconds * 1e6)) * 1000, data)
    return folder


def stock_journal(folder, entries, topic="/game/journal", **how):
    return stock_bag(folder, [(topic, topics.JOURNAL, e.tick / 60, e) for e in entries], **how)


def result(*words):
    """Run a command that must succeed, and give what `--json` printed."""
    outcome = command(*words, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def refusal(*words):
    """Run a command that must refuse its input, and give its one line."""
    outcome = command(*words)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1), outcome
    return outcome.err
