"""A node's parameters are the kit's options, and one more kind: a list."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

from duocade_kit import Choice, Duration, Option

T = TypeVar("T")


@dataclass(frozen=True)
class Items(Option[tuple[str, ...]]):
    """A list of texts. As one text, it has an item a line."""

    _: KW_ONLY
    check: Callable[[str], str] = str.strip  # gives an item's standard spelling, or BadInput

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(self.check(item) for item in text.split("\n") if item.strip())

    @property
    def allowed(self) -> str:
        return "a list"

    def format(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)


# The graph table sets these two for every node that declares them.
PROFILE = Choice(
    "profile", "sim", "simulated, emulated or real parts", choices=("sim", "emulated", "hardware")
)
CABINET_PARTS = Items("parts", (), "the parts that the cabinet has")


def to_ros(option: Option[Any], value: object) -> object:
    """Give a value the type that its ROS parameter has."""
    if isinstance(option, Duration) and isinstance(value, int):
        return value / 1000
    if isinstance(value, tuple):
        return list(value) or [""]  # an empty list has no type in a parameter file
    return value


def from_ros(option: Option[T], value: object) -> T:
    """Check a ROS parameter's value, of whatever type YAML gave it."""
    return option.parse("\n".join(map(str, value)) if isinstance(value, list) else str(value))
