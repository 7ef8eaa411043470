"""A running fingerprint of a match."""

import hashlib
import struct
from collections.abc import Iterable

from duocade_kit.controls import Event

_64_BITS = (1 << 64) - 1


class Digest:
    """SHA-256 over a fixed little-endian layout. Stored journals depend on every byte of it."""

    def __init__(self, game: str, seed: int) -> None:
        self._hash = hashlib.sha256(f"{game} {seed}\n".encode())

    def add(self, events: Iterable[Event], facts: Iterable[int]) -> None:
        """Take in one tick."""
        for control, value, stamp_us in events:
            self._hash.update(f"{control} {value} {stamp_us}\n".encode())
        numbers = [fact & _64_BITS for fact in facts]
        self._hash.update(struct.pack(f"<xI{len(numbers)}Q", len(numbers), *numbers))

    def __str__(self) -> str:
        return self._hash.hexdigest()[:16]
