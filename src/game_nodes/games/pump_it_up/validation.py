"""Checks on what `setup.read` gives, which in a damaged recording may be any JSON at all."""

from typing import Any, TypeVar

from duocade_kit import BadInput

T = TypeVar("T")


def damaged(what: str) -> BadInput:
    return BadInput(f"Pump It Up's stored data is damaged: {what} cannot be used")


def require(condition: object, what: str) -> None:
    if not condition:
        raise damaged(what)


def field(record: Any, name: str, kind: type[T], *, default: T | None = None) -> T:
    """Take a value of exactly that type from a JSON object. With a default, it may be absent."""
    require(isinstance(record, dict) and type(record.get(name, default)) is kind, repr(name))
    value: T = record.get(name, default)
    return value


def numbers(values: Any, what: str, *, low: int, high: int, most: int) -> list[int]:
    """Check a list of at most so many whole numbers."""
    require(isinstance(values, list) and len(values) <= most, what)
    require(all(type(value) is int and low <= value <= high for value in values), what)
    return list(values)
