"""Input messages: Buttons, Axes and Controls are each a `Report`, and Joy is a `Pad`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from duocade_engine.messages.header import Fields, decode_time, header
from duocade_kit import AXES, BUTTONS, choose
from duocade_kit.controls import check_control

MAX_TYPED = 256  # characters in one message


@dataclass(frozen=True)
class Report:
    """One source's whole state."""

    values: Mapping[str, int]  # the buttons that are down, and whichever axes and `dip` it has
    stamp_us: int = 0  # by the source's clock; 0 means on arrival
    text: str = ""
    source: str = ""
    boot_id: int = 0
    sequence: int = 0


@dataclass(frozen=True)
class Pad:
    """A gamepad's state. As ROS has it, left and forward are positive."""

    axes: Sequence[float] = ()
    buttons: Sequence[int] = ()
    stamp_us: int = 0


def encode_values(values: Mapping[str, int], levels: Sequence[str], *, buttons: bool) -> Fields:
    fields: Fields = {name: values.get(name, -1) for name in levels}
    if buttons:
        fields["pressed"] = list(filter(values.get, BUTTONS))
    return fields


def decode_values(message: Any, levels: Sequence[str], *, buttons: bool) -> dict[str, int]:
    values = {}
    for name in levels:
        if (value := int(getattr(message, name))) != -1:
            values[check_control(name, value)] = value
    for name in message.pressed if buttons else ():
        values[name if name in BUTTONS else choose("button", name, BUTTONS)] = 1
    return values


@dataclass(frozen=True)
class ReportCodec:
    levels: tuple[str, ...]  # the controls that have a field of their own
    buttons: bool  # whether there are `pressed` and `text`

    def encode(self, report: Report) -> Fields:
        source = {"name": report.source, "boot_id": report.boot_id, "sequence": report.sequence}
        return {
            "header": header(report.stamp_us),
            "source": source,
            **encode_values(report.values, self.levels, buttons=self.buttons),
            **({"text": report.text} if self.buttons else {}),
        }

    def decode(self, message: Any) -> Report:
        text = message.text if self.buttons else ""
        if len(text) > MAX_TYPED:
            raise ValueError(f"text may have {MAX_TYPED} characters, not {len(text)}")
        values = decode_values(message, self.levels, buttons=self.buttons)
        stamp_us, source = decode_time(message.header.stamp), message.source
        return Report(values, stamp_us, text, source.name, source.boot_id, source.sequence)


BUTTONS_CODEC = ReportCodec(("dip",), buttons=True)
AXES_CODEC = ReportCodec(AXES, buttons=False)
CONTROLS_CODEC = ReportCodec((*AXES, "dip"), buttons=True)


def encode_pad(pad: Pad) -> Fields:
    axes = [float(axis) for axis in pad.axes]
    return {"header": header(pad.stamp_us), "axes": axes, "buttons": list(pad.buttons)}


def decode_pad(message: Any) -> Pad:
    axes = [float(axis) for axis in message.axes]
    if not all(map(math.isfinite, axes)):
        raise ValueError("an axis is not a finite number")
    return Pad(axes, [int(button) for button in message.buttons], decode_time(message.header.stamp))
