"""Display messages, each of which carries one field of a `Frame`."""

from array import array
from dataclasses import dataclass, fields
from typing import Any

from duocade_engine.messages.header import Fields, header
from duocade_kit import Lamps, TextFrame
from duocade_kit.screens import LCD_SIZE, MATRIX_SIZE, check_digits


@dataclass(frozen=True)
class ImageCodec:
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
