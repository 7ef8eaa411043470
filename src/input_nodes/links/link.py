"""What the graph table, the wiring check and the doctor know of a link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from duocade_bus.parameters import PROFILE
from duocade_bus.topics import Topic
from duocade_kit import Option
from duocade_kit.parameters import Setting
from duocade_parts.pins import Claim
from input_nodes.links.topics import CONTROLLER_LINK_STATUS, in_range_topic, plugged_topics


@dataclass(frozen=True)
class LinkNodeSpec:
    name: str
    board: str
    component: str  # MODULE:CLASS
    parameters: tuple[Option[Any], ...]
    claims: Callable[[Setting], list[Claim]] = lambda setting: []  # its ports and pins


def on_hardware(setting: Setting) -> bool:
    return setting(PROFILE) == "hardware"


@dataclass(frozen=True)
class Link:
    """A kind of link. Its code is named and not imported, so this works on any platform."""

    name: str  # the value of --link
    about: str
    sender: LinkNodeSpec
    receiver: LinkNodeSpec
    emulator: LinkNodeSpec
    check: str  # MODULE:FUNCTION, which takes a `Doctor`
    watch: str = ""  # likewise, for `doctor --watch` on a board with no inputs of its own
    grace_ms: int = 200  # how long a verdict waits for a press that is still on its way
    is_real: Callable[[Setting], bool] = on_hardware  # by a sender's or a receiver's settings
    stands_alone: bool = False  # a real controller may be a device that runs none of our nodes

    @property
    def nodes(self) -> tuple[LinkNodeSpec, ...]:
        """In one process the receiver hears who pressed before the sender passes the press on."""
        return self.emulator, self.receiver, self.sender

    @property
    def topics(self) -> tuple[Topic[Any], ...]:
        """The topics that only a link's nodes publish or obey."""
        switches = (in_range_topic(self.name), *plugged_topics(self.name).values())
        return CONTROLLER_LINK_STATUS, *switches

    def wanted(self, board: str, setting_of: Callable[[str], Setting]) -> tuple[LinkNodeSpec, ...]:
        """Choose the nodes for a graph on that board, which may be `both`."""
        if board == "controller" or not self.is_real(setting_of(self.receiver.name)):
            return self.nodes
        return (self.receiver,) if self.stands_alone else (self.sender, self.receiver)
