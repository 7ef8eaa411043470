import io
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml
import zstandard
from mcap.reader import make_reader
from mcap.writer import CompressionType
from mcap.writer import Writer as McapWriter
from mcap_ros2.decoder import DecoderFactory
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import Reader
from rosbags.typesys import Stores, get_typestore

from duocade_bus import topics
from duocade_engine.messages.game import GameInfo
from duocade_engine.messages.inputs import Report
from duocade_engine.messages.sounds import Track
from duocade_engine.storage.bags.cdr import STANDARD, may_have_text, serialize, types
from duocade_engine.storage.bags.files import find_bags
from duocade_engine.storage.bags.limits import MAX_BYTES, MAX_RECORD_BYTES
from duocade_engine.storage.bags.message import Channel, Message
from duocade_engine.storage.bags.metadata import describe
from duocade_kit import Frame, Note, Sound
from duocade_kit.parameters import settings
from game_nodes.recorder.parameters import recorded_topics
from support.bags import BEGAN_US, Harness, journal, message, refusal, result, stock_journal
from support.command import command

ENTRIES, SUMMARY = journal("colors")
BEEP = Sound("test/beep", (Note(0, 0.1, 440),))
OTHERS = [
    (topics.BUTTONS, Report({"p1_a": 1, "dip": 3}, BEGAN_US, "é", "buttons", 1, 2)),
    (topics.AXES, Report({"dial": 9}, BEGAN_US)),
    *((topic, getattr(Frame(), field)) for field, topic in topics.SCREENS.items()),
    (topics.EFFECT, BEEP),
    (topics.TRACK, Track(BEEP, 1.5, BEGAN_US)),
    (topics.INFO, GameInfo("colors", "Colors", ("text",), {"p1_a": "green"})),
]


@pytest.fixture
def bag(tmp_path):
    """One of ours, with a message of every kind."""
    desk = Harness(tmp_path / "bag", [topics.JOURNAL, *(topic for topic, _ in OTHERS)])
    desk.hear(ENTRIES[:-1])
    for topic, value in OTHERS:
        channel = Channel(f"/{topic.name}", topic.type)
        desk.recorder.accept(
            Message(channel, message(ENTRIES[-1]).time_ns, serialize(topic, value))
        )
    return desk.hear(ENTRIES[-1:]).bags[0]


def by_rosbags(bag):
    with AnyReader([bag]) as reader:
        return [(c.topic, reader.deserialize(data, c.msgtype)) for c, _, data in reader.messages()]


def by_mcap_ros2(bag):
    with next(bag.glob("*.mcap")).open("rb") as file:
        reader = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        return [
            (each.channel.topic, each.decoded_message) for each in reader.iter_decoded_messages()
        ]


@pytest.mark.parametrize("read", [by_rosbags, by_mcap_ros2])
@pytest.mark.parametrize("repaired", [False, True])
def test_other_libraries_decode_every_message_from_the_bag_alone(read, repaired, bag):
    if repaired:
        (bag / "metadata.yaml").unlink()
        assert command("repair", bag).status == 0
        bag = bag.with_name("bag-repaired")
    messages = read(bag)
    assert len(messages) == len(ENTRIES) + len(OTHERS)
    assert [topics.JOURNAL.decode(m) for name, m in messages if name == "/game/journal"] == ENTRIES
    for topic, value in OTHERS:
        assert topic.decode(dict(messages)[f"/{topic.name}"]) == value


def test_the_metadata_has_all_that_humble_and_jazzy_read(bag):
    information = yaml.safe_load((bag / "metadata.yaml").read_text())["rosbag2_bagfile_information"]
    assert information.keys() == {
        *("version", "storage_identifier", "duration", "starting_time", "message_count"),
        *("topics_with_message_count", "relative_file_paths", "compression_format"),
        *("compression_mode", "files", "custom_data", "ros_distro"),
    }
    assert sorted(os.listdir(bag)) == [*information["relative_file_paths"], "metadata.yaml"]  # noqa: PTH208
    listed = information["topics_with_message_count"][0]
    assert listed["message_count"] == len(ENTRIES)
    assert information["version"] == 8  # whose profiles are one text, with rmw's numbers
    [qos] = yaml.safe_load(listed["topic_metadata"]["offered_qos_profiles"])
    assert [qos[key] for key in ("history", "reliability", "durability", "liveliness")] == [1] * 4
    assert qos["depth"] == topics.JOURNAL.qos.depth


def test_a_version_9_bag_is_repaired_to_version_8_with_the_same_profiles(tmp_path):
    old = sorted(Path(__file__).parents[4].glob("bags/v1/*/metadata.yaml"))[0]
    assert "version: 9" in old.read_text()
    assert command("repair", old.parent, tmp_path / "new").status == 0
    with Reader(old.parent) as before, Reader(tmp_path / "new") as after:
        profiles = [
            {each.topic: each.ext.offered_qos_profiles for each in reader.connections}
            for reader in (before, after)
        ]
    assert profiles[0] == profiles[1]
    assert "reliable" not in (tmp_path / "new" / "metadata.yaml").read_text()


@pytest.mark.parametrize(
    ("storage", "compression"),
    [
        *(
            (storage, mode)
            for storage in ("MCAP", "SQLITE3")
            for mode in ("NONE", "FILE", "MESSAGE")
        ),
        ("MCAP", "STORAGE"),
    ],
)
def test_another_recorders_bag_verifies(storage, compression, tmp_path):
    how = {"storage": storage, "compression": compression}
    bag = stock_journal(tmp_path / "bag", ENTRIES, "/hall/left/game/journal", **how)
    odd = bag.rename(tmp_path / "50% #1?")
    assert result("verify", odd)["digest"] == SUMMARY.digest


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
def test_a_split_bag_verifies_unless_a_piece_is_missing(storage, tmp_path):
    (split := tmp_path / "split").mkdir()
    for number in range(11):
        part = stock_journal(tmp_path / f"{number}", ENTRIES[7 * number :][:7], storage=storage)
        [file] = part.glob(f"{number}.*")
        file.rename(split / f"split_{number}{file.suffix}")
    assert result("verify", split)["digest"] == SUMMARY.digest
    next(split.glob("split_4.*")).unlink()
    assert "gap" in refusal("verify", split)


def mcap_file(path, data, **settings):
    with path.open("wb") as file:
        writer = McapWriter(file, **settings)
        writer.start()
        schema = writer.register_schema(topics.JOURNAL.type, "ros2msg", b"")
        channel = writer.register_channel("/game/journal", "cdr", schema)
        for each in data:
            writer.add_message(channel, 0, each, 0)
        writer.finish()
    return path


@pytest.mark.parametrize("how", [{"compression": CompressionType.LZ4}, {"use_chunking": False}])
def test_a_bare_mcap_file_verifies(how, tmp_path):
    file = mcap_file(tmp_path / "one.mcap", [message(e).data for e in ENTRIES], **how)
    assert command("verify", file).out.startswith(f"{file}: verified")


def test_the_files_that_the_metadata_names_are_not_followed(tmp_path):
    outside = stock_journal(tmp_path / "outside", ENTRIES)
    (tmp_path / "bag").mkdir()
    text = (outside / "metadata.yaml").read_text()
    (tmp_path / "bag" / "metadata.yaml").write_text(text.replace("outside.", f"{outside}/outside."))
    assert "no .mcap or .db3 file" in refusal("verify", tmp_path / "bag")


def test_what_is_past_the_limits_is_refused(tmp_path):
    with (tmp_path / "huge.mcap").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "limit of 4096 MiB" in refusal("verify", tmp_path / "huge.mcap")
    (tmp_path / "huge.mcap").unlink()
    packed = io.BytesIO()
    with zstandard.open(packed, "wb", closefd=False) as stream:
        for _ in range(MAX_RECORD_BYTES // 2**20 + 1):
            stream.write(bytes(2**20))
    assert "limit of 64 MiB" in refusal(
        "verify", mcap_file(tmp_path / "a.mcap", [packed.getvalue()])
    )


def test_a_database_whose_messages_are_a_query_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db3")) as database:
        database.executescript("CREATE TABLE topics(id); CREATE VIEW messages AS SELECT 1 AS id")
    assert "no bag's database" in refusal("verify", tmp_path / "a.db3")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.mcap", "not an MCAP file"),
        ("a.db3", "no bag's database"),
        ("a.db3.zstd", "zstd"),
        ("a.txt", "not a bag"),
    ],
)
def test_a_file_that_is_no_bag_is_refused(name, cause, tmp_path):
    assert "No such file" in refusal("verify", tmp_path / name)
    (tmp_path / name).write_text("some words, which are enough to fill a header\n" * 30)
    assert cause in refusal("verify", tmp_path / name)


def test_loose_files_are_each_a_bag_and_none_is_listed_twice(bag, tmp_path):
    for name in ("b.mcap", "c.mcap"):
        shutil.copy(next(bag.glob("*.mcap")), tmp_path / name)
    assert find_bags([tmp_path, bag]) == [tmp_path / "b.mcap", bag, tmp_path / "c.mcap"]


def test_a_matchs_end_is_found_without_decoding():
    found = [each for each in ENTRIES if may_have_text(serialize(topics.JOURNAL, each), "stopped")]
    assert found == ENTRIES[-1:]


@pytest.mark.parametrize("kind", STANDARD)
def test_our_definition_of_a_standard_message_is_that_of_ros(kind):
    assert types(kind).hash_rihs01(kind) == get_typestore(Stores.ROS2_JAZZY).hash_rihs01(kind)


def test_every_topic_that_can_be_recorded_has_a_definition():
    for topic in recorded_topics(settings({"screens": True})):
        assert describe(topic.in_bag).type_hash.startswith("RIHS01_")
