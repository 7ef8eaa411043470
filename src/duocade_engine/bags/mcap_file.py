"""Reads an MCAP file from the front, because one that was cut short has no index."""

import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO

from mcap import records
from mcap.data_stream import ReadDataStream
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from mcap.writer import MCAP0_MAGIC

from duocade_engine.bags.message import (
    MAX_BYTES,
    MAX_RECORD_BYTES,
    Channel,
    CutShort,
    Message,
    check_size,
)
from duocade_engine.bags.metadata import Description
from duocade_engine.bags.unpack import unpack
from duocade_kit import BadInput

_RECORD = struct.Struct("<BQ")  # opcode, length
_MESSAGE = struct.Struct("<H4xQ8x")  # channel and log time, between a sequence and publish time


def read_mcap(path: Path, described: dict[Channel, Description]) -> Iterator[Message]:
    """Yield its messages, and add each channel to `described`."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - len(MCAP0_MAGIC), 1))
        finished = file.read() == MCAP0_MAGIC
        file.seek(0)
        if not MCAP0_MAGIC.startswith(file.read(len(MCAP0_MAGIC))):
            raise BadInput(f"{path.name} is not an MCAP file")
        try:
            yield from _messages(file, described)
        except (McapError, ValueError, KeyError, struct.error):
            if finished:
                raise BadInput(f"{path.name} is damaged before byte {file.tell()}") from None
    if not finished:
        raise CutShort


def _messages(file: IO[bytes], described: dict[Channel, Description]) -> Iterator[Message]:
    schemas = {0: records.Schema(id=0, data=b"", encoding="", name="")}
    channels: dict[int, Channel] = {}
    for opcode, body in _unchunked(file):
        if opcode == Opcode.MESSAGE:
            number, time_ns = _MESSAGE.unpack_from(body)
            yield Message(channels[number], time_ns, body[_MESSAGE.size :])
        elif opcode == Opcode.SCHEMA:
            schema = records.Schema.read(ReadDataStream(BytesIO(body)))
            schemas[schema.id] = schema
        elif opcode == Opcode.CHANNEL:
            channel = records.Channel.read(ReadDataStream(BytesIO(body)))
            schema, notes = schemas[channel.schema_id], channel.metadata
            channels[channel.id] = Channel(channel.topic, schema.name)
            described[channels[channel.id]] = Description(
                schema.data.decode(errors="replace"),
                schema.encoding,
                notes.get("topic_type_hash", ""),
                notes.get("offered_qos_profiles", ""),
            )


def _unchunked(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    unpacked = 0
    for opcode, body in _records(file):
        if opcode in (Opcode.DATA_END, Opcode.FOOTER):
            return
        if opcode != Opcode.CHUNK:
            yield opcode, body
            continue
        chunk = records.Chunk.read(ReadDataStream(BytesIO(body)))
        if chunk.uncompressed_size and not chunk.data:
            raise ValueError("a power cut left zeros from within the chunk's header")
        data = unpack(chunk.data, chunk.compression)
        if chunk.uncompressed_crc not in (0, zlib.crc32(data)):
            raise ValueError("the checksum is wrong")
        unpacked += len(data)
        check_size(unpacked, MAX_BYTES, "the bag, unpacked,")
        yield from _records(BytesIO(data))


def _records(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The library's own reader unpacks with no limit, and crawls over a power cut's zeros."""
    while head := stream.read(_RECORD.size):
        opcode, length = _RECORD.unpack(head)
        body = stream.read(min(length, MAX_RECORD_BYTES + 1))
        check_size(len(body), MAX_RECORD_BYTES, "a chunk or message")
        if not opcode or len(body) < length:
            raise ValueError("the record is not whole")
        yield opcode, body
