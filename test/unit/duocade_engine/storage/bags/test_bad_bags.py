"""A bag that is damaged, or that asks for far more work than its size."""

import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcap.writer import IndexType, Writer

from duocade_bus import topics
from duocade_engine.match.journal.recording import MAX_CHUNK_TICKS
from duocade_engine.messages.journal import Chunk, Resource
from duocade_engine.replay.verify import MAX_UNPROVEN_TICKS, verify_bag
from duocade_engine.storage.bags import limits
from duocade_engine.storage.bags.cdr import serialize
from duocade_kit import BadInput, Event
from support.bags import Harness, journal, refusal, stock_bag, stock_journal
from support.command import command

ENTRIES, SUMMARY = journal("colors", 90)
DAMAGE = (
    r"\S+ is damaged before byte \d+",
    r"it is damaged, or its compression, .+, is neither zstd nor lz4",
)
CAUSES = (
    *DAMAGE,
    r"bag\.mcap is not an MCAP file",
    r"bag\.db3 is damaged, or is no bag's database \(.+\)",
    r"journal message \d+ cannot be read: .+",
    r"the journal has a gap after tick \d+: entry \d+ is missing, and the next is \d+",
    r"the journal is out of order at entry \d+",
    r"the journal starts late, at tick \d+: the match's beginning is missing; start the .+",
    r"the journal's opening lacks some of the controls or seats of colors",
    r"the bag has no match: there is no message on game/journal.*",
    r"the match has the option .+, which this release lacks",
    r"the match was played by version \d+ of the rules of colors, .+",
    r"the game .+ is not installed; give its file with --game",
    r"(the match|entry \d+) is over the limit of \d+ (hours|ticks)",
    r"\w+ must be .+, not .+",  # an option's value
    r"unknown \w+ .+ [Cc]hoose from .+",
)


def outcome(path, causes=CAUSES):
    """Return the result, or the refusal: one line that names the bag and one of `causes`."""
    try:
        result = verify_bag(path)
    except BadInput as error:
        assert re.fullmatch(f"{re.escape(str(path))}: ({'|'.join(causes)})", str(error))
        return str(error)
    if not result.difference:
        assert result.summary == journal("colors", result.summary.ticks)[1]
        assert result.cut_short or result.summary == SUMMARY
    return result.summary.ticks, result.cut_short, result.difference


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cut") / "bag"
    return Harness(folder).hear(ENTRIES[:-1], sync_every=3).crash().read_bytes()


def test_a_flipped_bit_in_a_cut_bag_is_damage_or_changes_nothing(crashed, tmp_path):
    file, dice = tmp_path / "bag_0.mcap", random.Random(1)
    file.write_bytes(crashed)
    sound, damaged = outcome(file), 0
    chunks = [at - 37 for at in range(len(crashed)) if crashed.startswith(b"\4\0\0\0zstd", at)]
    headers = [chunks[which] + offset for which in (1, -1) for offset in range(53)]
    for place in [*headers, *dice.sample(range(8, len(crashed)), 150)]:
        flipped = bytearray(crashed)
        flipped[place] ^= 1 << dice.randrange(8)
        file.write_bytes(flipped)
        found = outcome(file, DAMAGE)
        assert found == sound or isinstance(found, str), place
        damaged += found != sound
    assert damaged > 150


def test_a_hole_of_zeros_from_a_power_cut_is_a_cut(crashed, tmp_path):
    hole = len(crashed) - 900
    (tmp_path / "bag_0.mcap").write_bytes(crashed[:hole] + bytes(512) + crashed[hole + 512 :])
    ticks, cut_short, difference = outcome(tmp_path)
    assert (0 < ticks < 90, cut_short, difference) == (True, True, None)


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
def test_a_whole_bag_with_no_metadata_is_not_cut_short(storage, tmp_path):
    bag = stock_journal(tmp_path / "bag", ENTRIES, storage=storage)
    (bag / "metadata.yaml").unlink()
    said = command("verify", bag).out
    assert ("cut short" in said, "verified; other tools need" in said) == (False, True)


@settings(max_examples=36)
@given(dice=st.randoms(use_true_random=True), storage=st.sampled_from(["MCAP", "SQLITE3", "CDR"]))
def test_a_spoilt_bag_gives_its_true_result_or_the_cause(tmp_path_factory, dice, storage):
    def spoilt(data):
        data = bytearray(data)
        for place in dice.sample([at for at, byte in enumerate(data) if byte], 2):
            data[place] = dice.choice([0, 1, 255, dice.randrange(256)])
        return bytes(data)

    values = [serialize(topics.JOURNAL, entry) for entry in ENTRIES]
    if storage == "CDR":
        place = dice.choice([0, -1, dice.randrange(len(values))])
        values[place] = spoilt(values[place])
    messages = [("/game/journal", topics.JOURNAL, at, data) for at, data in enumerate(values)]
    bag = stock_bag(tmp_path_factory.mktemp("b") / "bag", messages, storage.replace("CDR", "MCAP"))
    if storage != "CDR":
        [file] = bag.glob("bag*")
        file.write_bytes(spoilt(file.read_bytes()))
    found = outcome(bag)
    assert isinstance(found, str) or found[2] or found[0] <= SUMMARY.ticks


def packed(path, messages, kind=topics.JOURNAL.type):
    with path.open("wb") as file:
        writer = Writer(file, chunk_size=2**26, index_types=IndexType.NONE)
        writer.start(profile="ros2")
        channel = writer.register_channel("/t", "cdr", writer.register_schema(kind, "ros2msg", b""))
        for data in messages:
            writer.add_message(channel, 0, data, 0)
        writer.finish()
    return path


def test_millions_of_empty_records_are_refused(shared_data):
    bag = shared_data / "cases" / "empty_records_one_chunk.mcap"
    assert "over the limit of records" in refusal("verify", bag)


def test_a_small_bag_may_not_hold_a_huge_journal_or_unpack_without_end(tmp_path, monkeypatch):
    flood = replace(ENTRIES[1], body=Chunk(((1, Event("p1_a", 1, 0)),) * 2000))
    bag = packed(tmp_path / "events.mcap", [serialize(topics.JOURNAL, flood) + bytes(2**23)])
    assert "limit of data to decode" in refusal("verify", bag)
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", 2**20)
    bag = packed(tmp_path / "zeros.mcap", [bytes(2**24)], "std_msgs/msg/String")
    assert "limit of data, unpacked," in refusal("verify", bag)


def test_a_resource_of_millions_of_values_is_refused(tmp_path):
    entry = replace(ENTRIES[0], sequence=1, body=Resource("x", "[" + "[]," * 1_100_000 + "0]"))
    assert "too large" in refusal("verify", stock_journal(tmp_path / "bag", [ENTRIES[0], entry]))


def test_a_journal_that_claims_a_day_is_not_played_far_past_its_first_wrong_digest(tmp_path):
    day = [
        replace(ENTRIES[1], sequence=number, tick=number * MAX_CHUNK_TICKS, body=Chunk(()))
        for number in range(1, 145)
    ]
    ticks, _, difference = outcome(stock_journal(tmp_path / "bag", [ENTRIES[0], *day]))
    assert (ticks, difference.first) == (MAX_CHUNK_TICKS + MAX_UNPROVEN_TICKS, 1)


def test_a_database_whose_column_is_a_formula_is_refused(tmp_path):
    bag = stock_journal(tmp_path / "bag", ENTRIES, storage="SQLITE3")
    with closing(sqlite3.connect(next(bag.glob("*.db3")))) as database:
        database.execute("ALTER TABLE topics ADD COLUMN slow AS (hex(zeroblob(9)))")
    assert "computed column" in refusal("verify", bag)


def test_a_database_whose_text_is_damaged_is_refused_in_one_line(tmp_path):
    bag = stock_journal(tmp_path / "bag", ENTRIES, storage="SQLITE3")
    [file] = bag.glob("*.db3")
    file.write_bytes(file.read_bytes().replace(b"string digest", b"string dig\xffst"))
    assert "bag.db3 is damaged" in outcome(bag)
