import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audio_nodes.mp3.protocol import LONG, Command, Message, Parser, Reply, encode

VECTORS = {
    Message(Command.PLAY_INDEX, 1): "7E FF 06 03 00 00 01 FE F7 EF",
    Message(Command.SELECT, 2): "7E FF 06 09 00 00 02 FE F0 EF",
    Message(Reply.ACK): "7E FF 06 41 00 00 00 FE BA EF",
    Message(Command.PLAY_INDEX, 9): "7E FF 06 03 00 00 09 FE EF EF",
    Message(Reply.ENDED, 64): "7E FF 06 3D 00 00 40 FE 7E EF",
}

messages = st.builds(
    Message, st.integers(0, 255), st.integers(0, 0xFFFF) | st.just(0x7EFF), st.booleans()
)
cut_frames = st.builds(lambda m, size: encode(m)[:size], messages, st.integers(1, LONG - 1))
noise = st.lists(st.binary(max_size=30) | cut_frames | st.just(b"\x7e\xff\x06"), max_size=12)


@pytest.mark.parametrize(("message", "frame"), VECTORS.items())
def test_known_frames_are_written_and_read(message, frame):
    assert encode(message) == bytes.fromhex(frame)
    assert Parser().feed(bytes.fromhex(frame)) == [message]


def test_the_module_takes_the_short_form_and_the_driver_does_not():
    short = bytes.fromhex("7E FF 06 0F 00 01 EF EF")
    assert Parser(short=True).feed(short * 2) == [Message(Command.PLAY_FILE, 0x01EF)] * 2
    assert Parser().feed(short * 2) == []


def test_a_frame_with_any_bit_wrong_is_dropped():
    frame = int.from_bytes(encode(Message(Reply.ENDED, 3)), "big")
    for bit in range(8 * LONG):
        assert Parser().feed((frame ^ 1 << bit).to_bytes(LONG, "big")) == []


@pytest.mark.parametrize("short", [False, True])
@settings(max_examples=100)
@given(noise=noise, sent=st.lists(messages, min_size=3, max_size=5), size=st.integers(1, 25))
def test_noise_and_cut_frames_cost_at_most_one_frame_and_no_memory(short, noise, sent, size):
    stream = b"".join([*noise, *map(encode, sent)])
    parser, got = Parser(short=short), []
    for at in range(0, len(stream), size):
        got += parser.feed(stream[at : at + size])
        assert len(parser.held) < LONG
    assert got[1 - len(sent) :] == sent[1:]


@given(sent=st.lists(messages, max_size=6), size=st.integers(1, 12))
def test_a_clean_stream_gives_each_message_once_however_it_is_split(sent, size):
    stream, parser = b"".join(map(encode, sent)), Parser()
    chunks = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [message for chunk in chunks for message in parser.feed(chunk)] == sent
