"""Display messages, each of which carries one field of a `Frame`."""

import struct
from array import array
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from duocade_engine.messages.header import Fields, header
from duocade_kit import Lamps, TextFrame
from duocade_kit.screens import LCD_SIZE, MATRIX_SIZE, check_digits

_CDR = b"\0\1\0\0"  # the start of a serialised message, if it is little-endian
_STAMP = struct.Struct("<iI")


@dataclass(frozen=True)
class ImageCodec:
    """A display's `sensor_msgs/Image`.

    Pictures are most of the traffic, and rclpy takes as long to convert one as to send it. All that
    differs between two is the stamp and the pixels, so `serialize` and `pixels_in` use the bytes.
    """

    frame_id: str
    width: int
    height: int
    encoding: str
    channels: int

    def encode(self, pixels: bytes) -> Fields:
        return {
            "header": header() | {"frame_id": self.frame_id},
            "width": self.width,
            "height": self.height,
            "encoding": self.encoding,
            "step": self.width * self.channels,
            "data": array("B", pixels),  # any other type is copied a byte at a time
        }

    def decode(self, message: Any) -> bytes:
        wanted = (self.width, self.height, self.encoding, self.width * self.height * self.channels)
        found = (message.width, message.height, message.encoding, len(message.data))
        if found != wanted:
            form = "{}x{} {!r} in {} bytes"
            raise ValueError(f"expected {form.format(*wanted)}, not {form.format(*found)}")
        return bytes(message.data)

    def serialize(self, pixels: bytes) -> bytes:
        return b"".join((_CDR, _STAMP.pack(*header()["stamp"].values()), self._format, pixels))

    def pixels_in(self, data: bytes) -> bytes | None:
        """Return the pixels of a message that is as `serialize` writes it, or else None."""
        begin = len(_CDR) + _STAMP.size + len(self._format)
        is_whole = len(data) == begin + self.width * self.height * self.channels
        is_ours = data.startswith(_CDR) and data.endswith(self._format, 0, begin)
        return data[begin:] if is_whole and is_ours else None

    @cached_property
    def _format(self) -> bytes:
        """The fields between the stamp and the pixels. CDR aligns each number to its size."""
        name, encoding = self.frame_id.encode(), self.encoding.encode()
        step = self.width * self.channels
        return struct.pack(
            f"<I{len(name) // 4 * 4 + 4}sIII{(len(encoding) + 1) // 4 * 4 + 4}sII",
            *(len(name) + 1, name, self.height, self.width),
            *(len(encoding) + 1, encoding, step, step * self.height),  # `is_bigendian` is a zero
        )


MATRIX_CODEC = ImageCodec("matrix", *MATRIX_SIZE, "rgb8", 3)
LCD_CODEC = ImageCodec("lcd", *LCD_SIZE, "mono8", 1)


def encode_text(text: TextFrame) -> Fields:
    return {"header": header(), "lines": list(text.lines), "glyphs": array("B", text.glyphs)}


def decode_text(message: Any) -> TextFrame:
    return TextFrame(tuple(message.lines), bytes(message.glyphs))


def encode_digits(digits: str) -> Fields:
    return {"header": header(), "digits": digits}


def decode_digits(message: Any) -> str:
    return check_digits(message.digits)


def encode_lamps(lamps: Lamps) -> Fields:
    # A wrong type in a field aborts the process when it is sent.
    values = {n: bool(v) if n.startswith("p") else int(v) for n, v in vars(lamps).items()}
    return {"header": header(), **values}


def decode_lamps(message: Any) -> Lamps:
    return Lamps(*(getattr(message, field.name) for field in fields(Lamps)))
