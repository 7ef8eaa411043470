"""Every part that a cabinet can have. To add one, add its folder here."""

from importlib import import_module
from typing import TypeVar

from duocade_parts.descriptor import Part

P = TypeVar("P", bound=Part)

FOLDERS = (
    "input_nodes.adc",
    "input_nodes.arcade_stick",
    "input_nodes.buttons",
    "input_nodes.joy",
    "input_nodes.evdev",
    "display_nodes.matrix",
    "display_nodes.graphic_lcd",
    "display_nodes.oled",
    "display_nodes.text_lcd",
    "display_nodes.digits",
    "display_nodes.lamps",
    "audio_nodes.speaker",
    "audio_nodes.tone",
    "audio_nodes.mp3",
)

DESCRIPTORS: list[Part] = [import_module(f"{each}.descriptor").DESCRIPTOR for each in FOLDERS]


def parts_of(kind: type[P]) -> list[P]:
    return [part for part in DESCRIPTORS if isinstance(part, kind)]
