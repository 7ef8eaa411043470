"""What a user asks of a graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from duocade_app.graph.parts import DESCRIPTORS, parts_of
from duocade_kit import Choice, Text, choose
from duocade_kit.parameters import Items
from duocade_kit.screens import DISPLAYS, Display
from duocade_parts.descriptor import DisplayPart
from input_nodes.links.catalog import LINKS

ALL_PARTS = tuple(name for part in DESCRIPTORS for name in part.listed_as)

# In a config these stand under `cabinet`, as if it were a node.
PARTS = Items(
    "parts", (), "the parts that are wired up", check=partial(choose, "part", names=ALL_PARTS)
)
LINK = Choice("link", "direct", "how the two boards are joined", choices=("direct", *LINKS))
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
        known = (each for part in parts_of(DisplayPart) for each in part.displays.items())
        wired = {display for name, display in known if name in self.parts}
        return tuple(display for display in DISPLAYS if display in wired or not self.parts)

    @property
    def replaying(self) -> bool:
        return "replay" in self.settings
