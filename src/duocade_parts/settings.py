"""How a driver asks for its settings, whether a node holds them or a config."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from duocade_kit import Option

T = TypeVar("T")


class Setting(Protocol):
    """A node's `setting` method is one."""

    def __call__(self, option: Option[T], /) -> T: ...


def settings(values: Mapping[str, Any]) -> Setting:
    """Answer from checked values, by their names, and otherwise with the default."""

    def setting(option: Option[T], /) -> T:
        value: T = values.get(option.name, option.default)
        return value

    return setting
