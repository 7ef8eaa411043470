"""What a user asks of a graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from duocade_kit import Choice, Text, choose
from duocade_kit.parameters import Items
from duocade_kit.screens import DISPLAYS, Display

# The parts that are displays, with the kit's name for each.
DISPLAY_PARTS: dict[str, Display] = {
    "matrix": "matrix",
    "graphic_lcd": "lcd",
    "text_lcd": "text",
    "digits": "digits",
    "colour_lamp": "colour_lamp",
    "seat_lamps": "seat_lamps",
}
ALL_PARTS = ("adc", "buttons", "joy", "evdev", *DISPLAY_PARTS, "tone", "mp3", "speaker")

# In a config these stand under `cabinet`, as if it were a node.
PARTS = Items(
    "parts", (), "the parts that are wired up", check=partial(choose, "part", names=ALL_PARTS)
)
LINK = Choice("link", "direct", "how the two boards are joined", choices=("direct", "xbee"))
PEER = Text("peer", "", "with a direct link, the other board's address")
PARAMETERS = (PARTS, LINK, PEER)

BOARD = Choice("board", "both", "which board this is", choices=("both", "controller", "display"))


@dataclass(frozen=True)
class Plan:
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by node, then name
    parts: tuple[str, ...] = ()  # none: a window that has every display
    profile: str = "sim"
    link: str = "direct"
    board: str = "both"
    peer: str = ""
    namespace: str = ""
    headless: bool = False
    record: bool = True

    @property
    def displays(self) -> tuple[Display, ...]:
        wired = tuple(display for part, display in DISPLAY_PARTS.items() if part in self.parts)
        return wired if self.parts else DISPLAYS

    @property
    def replaying(self) -> bool:
        return "replay" in self.settings
