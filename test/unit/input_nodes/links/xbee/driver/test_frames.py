import pytest
from digi.xbee.models.address import XBee16BitAddress, XBee64BitAddress
from digi.xbee.packets.common import ReceivePacket
from hypothesis import given
from hypothesis import strategies as st

from input_nodes.links.xbee.driver.frames import ESCAPED, MAX_BODY, PLAIN, Splitter, frame
from input_nodes.links.xbee.driver.radio import AtReply, RadioPacket, parse

modes = pytest.mark.parametrize("mode", [PLAIN, ESCAPED])
awkward = st.lists(st.sampled_from(b"\x7e\x7d\x11\x13\x00\x01\x20\xff") | st.integers(0, 255))
noise = awkward.map(bytes) | st.binary(max_size=2000)
bodies = awkward.map(lambda data: b"\x90\x00" + bytes(data[:80]))


def fed(splitter, stream, size):
    found = []
    for at in range(0, len(stream), size):
        found += splitter.feed(stream[at : at + size])
        assert splitter.held <= 2 * (MAX_BODY + 4)
    return found


@modes
def test_frames_are_as_digi_xbee_writes_them(mode):
    sender = XBee64BitAddress.from_hex_string("0013A2007E7D1113")
    packet = ReceivePacket(sender, XBee16BitAddress.COORDINATOR_ADDRESS, 1, bytearray(b"\x7e}\x11"))
    written = bytes(packet.output(escaped=mode == ESCAPED))
    (body,) = Splitter(mode).feed(written)
    assert frame(body, mode) == written
    assert parse(body) == RadioPacket(b"\x7e}\x11", 0x0013A2007E7D1113, from_coordinator=True)


@modes
@given(st.lists(bodies, max_size=8), st.integers(1, 200))
def test_a_clean_stream_splits_alike_however_it_is_cut_up(mode, sent, size):
    assert fed(Splitter(mode), b"".join(frame(body, mode) for body in sent), size) == sent


@modes
@given(noise, bodies, st.integers(0, 90), st.lists(bodies, min_size=2, max_size=5), st.data())
def test_it_recovers_within_two_frames_of_noise_and_a_cut_frame(mode, junk, cut, at, sent, data):
    splitter, size = Splitter(mode), data.draw(st.integers(1, 300))
    fed(splitter, junk + frame(cut, mode)[:at] + frame(sent[0], mode), size)
    for body in sent[1:]:
        assert fed(splitter, frame(body, mode), size) == [body]


@modes
@pytest.mark.parametrize(
    "false_start", [b"\x7e\x40\x00", b"\x7e\x01\x2c", b"\x7e\x00", b"\x7e\x7d"]
)
def test_a_false_start_holds_up_no_frame(mode, false_start):
    assert Splitter(mode).feed(false_start + frame(b"\x8a\x02", mode)) == [b"\x8a\x02"]


@modes
@pytest.mark.parametrize("endless", [b"\x7e", b"\x7d", b"\x7e\x01\x2c", b"\x00"])
def test_endless_noise_fills_no_memory(mode, endless):
    assert fed(Splitter(mode), b"\x7e" + endless * 5000, 500) == []


@given(st.sampled_from([0x88, 0x90, 0x91, 0x8B, 0x00]), st.binary(min_size=1, max_size=30))
def test_a_frame_with_a_good_checksum_and_any_content_is_parsed_or_ignored(kind, rest):
    assert isinstance(parse(bytes([kind]) + rest), RadioPacket | AtReply | None)


def test_every_short_or_unheard_of_reply_is_parsed_or_ignored():
    for kind in (0x88, 0x90, 0x91):
        for size in range(1, 22):
            for filler in (0x00, 0x41, 0xFF):
                assert isinstance(
                    parse(bytes([kind] + [filler] * size)), RadioPacket | AtReply | None
                )
    assert parse(b"\x88\x01DB\x00\x2d") == AtReply("DB", 45)
    assert parse(b"\x88\x01DB\x01") == AtReply("DB", None)
