from hypothesis import given
from hypothesis import strategies as st

from input_nodes.links.serial.frames import MAX_FRAME, SlipDecoder, frame

awkward = st.sampled_from(b"\xc0\xdb\xdc\xdd") | st.integers(0, 255)
packets = st.lists(awkward, min_size=1, max_size=64).map(bytes)


def fed(stream, size):
    decoder = SlipDecoder()
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    return [packet for piece in pieces for packet in decoder.feed(piece)]


def test_a_frame_is_as_rfc_1055_has_it():
    assert frame(bytes.fromhex("01 c0 db dc")) == bytes.fromhex("c0 01 dbdc dbdd dc c0")


@given(st.lists(packets, max_size=5), st.integers(1, 40))
def test_packets_come_back_however_the_stream_is_cut(sent, size):
    assert fed(b"".join(map(frame, sent)), size) == sent


@given(st.lists(awkward, max_size=600).map(bytes), packets, st.integers(1, 40))
def test_the_frame_after_any_noise_is_whole(noise, packet, size):
    assert fed(noise + frame(packet), size)[-1] == packet


def test_an_endless_frame_is_not_kept():
    assert fed(bytes(100 * MAX_FRAME) + frame(b"ok"), 50) == [b"ok"]
