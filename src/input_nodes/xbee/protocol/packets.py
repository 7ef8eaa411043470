"""The link's two packets as bytes. docs/radio.md has the layout."""

import binascii
import struct
from typing import NamedTuple

from duocade_kit import AXES
from input_nodes.xbee.frames import wire_us

BUTTON_STATE, DIP_STATE, CHARACTER = 0, 1, 2  # the kinds of entry
NO_SESSION = 0
NO_AXES = (-1,) * len(AXES)
MAX_ENTRIES = 7  # 64 bytes in all, which is one RF packet even with encryption
NUMBERS = 1 << 16  # sessions, packets and entries are counted modulo this
CLOCK_SPAN = 1 << 32

_UPDATE_TAG, _ANSWER_TAG = b"\xd1", b"\xd2"
_UPDATE = struct.Struct(">HHIHBH3h")
_ANSWER = struct.Struct(">HHH")
ENTRY_BYTES = 6
_MAX_AGE_US = (1 << 24) - 1
_VALUE_BITS = 22
_ROUND_TRIP_UNIT_US = 100


class Entry(NamedTuple):
    """Something that must arrive once and in order."""

    kind: int
    value: int
    age_us: int  # how long before its packet was sent


class Update(NamedTuple):
    """From the controller. With no session, it asks for one."""

    session: int
    number: int
    sent_us: int = 0
    round_trip_us: int = 0  # the latest that the controller measured, less `burden_us`
    retries: int = 0
    first: int = 0  # the index of the first entry
    axes: tuple[int, ...] = NO_AXES
    entries: tuple[Entry, ...] = ()


class Answer(NamedTuple):
    """From the display, for each update. A session other than the update's is an offer."""

    session: int
    echo: int  # the update's number
    expected: int = 0  # the index of the first entry that is still missing


def encode(packet: Update | Answer) -> bytes:
    if isinstance(packet, Answer):
        return _sealed(_ANSWER_TAG + _ANSWER.pack(*(field % NUMBERS for field in packet)))
    head = _UPDATE.pack(
        packet.session,
        packet.number % NUMBERS,
        packet.sent_us % CLOCK_SPAN,
        min(packet.round_trip_us // _ROUND_TRIP_UNIT_US, NUMBERS - 1),
        packet.retries % 256,
        packet.first % NUMBERS,
        *packet.axes,
    )
    return _sealed(_UPDATE_TAG + head + b"".join(map(_encode_entry, packet.entries)))


def decode(data: bytes) -> Update | Answer | None:
    """Give None for anything that is not a whole packet."""
    tag, body = data[:1], data[1:-2]
    if data != _sealed(tag + body):
        return None
    if tag == _ANSWER_TAG and len(body) == _ANSWER.size:
        return Answer(*_ANSWER.unpack(body))
    if tag != _UPDATE_TAG or len(body) < _UPDATE.size or (len(body) - _UPDATE.size) % ENTRY_BYTES:
        return None
    session, number, sent_us, round_trip, retries, first, *axes = _UPDATE.unpack_from(body)
    starts = range(_UPDATE.size, len(body), ENTRY_BYTES)
    entries = tuple(_decode_entry(body[at : at + ENTRY_BYTES]) for at in starts)
    round_trip_us = round_trip * _ROUND_TRIP_UNIT_US
    return Update(session, number, sent_us, round_trip_us, retries, first, tuple(axes), entries)


def burden_us(update: Update, baud: int) -> int:
    """Give the time that its entries add on the two serial lines: up to 88 ms at 9600 baud."""
    return wire_us(2 * ENTRY_BYTES * len(update.entries), baud)


def unwrap(value: int, near: int, span: int = NUMBERS) -> int:
    """Give the number closest to `near` that is sent as `value`."""
    return near + (value - near + span // 2) % span - span // 2


def _sealed(data: bytes) -> bytes:
    # The radio's own checksum has eight bits, so it passes one cut frame in 256.
    return data + binascii.crc_hqx(data, 0xFFFF).to_bytes(2, "big")


def _encode_entry(entry: Entry) -> bytes:
    word = entry.kind << _VALUE_BITS | entry.value
    return word.to_bytes(3, "big") + min(max(entry.age_us, 0), _MAX_AGE_US).to_bytes(3, "big")


def _decode_entry(data: bytes) -> Entry:
    kind, value = divmod(int.from_bytes(data[:3], "big"), 1 << _VALUE_BITS)
    return Entry(kind, value, int.from_bytes(data[3:], "big"))
