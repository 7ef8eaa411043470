"""An input device with no kernel behind it. Its events cross a pipe as the kernel's records."""

import errno
import os
import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from duocade_kit import SECOND_US
from input_nodes.evdev import codes

_RECORD = struct.Struct("llHHi")  # struct input_event


class _Event(NamedTuple):
    sec: int
    usec: int
    type: int
    code: int
    value: int


class _AbsInfo(NamedTuple):
    value: int
    min: int
    max: int
    flat: int = 0


class VirtualDevice:
    """As much of `evdev.InputDevice` as the driver uses. Axes go from -reach to reach."""

    def __init__(self, name: str, keys: Iterable[int], reach: dict[int, int], phys: str = ""):
        self.name, self.phys = name, phys
        self._keys, self._reach = list(keys), reach
        self._state: dict[tuple[int, int], int] = {}
        self._out, self._in = (
            os.fdopen(end, mode, buffering=0)
            for end, mode in zip(os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC), ("rb", "wb"), strict=True)
        )

    def emit(self, events: Iterable[tuple[int, int, int]], at_us: int) -> None:
        """Send (type, code, value)s as one report."""
        events = list(events)
        self._state |= {(kind, code): value for kind, code, value in events}
        seconds = divmod(at_us, SECOND_US)
        report = [*events, (codes.EV_SYN, codes.SYN_REPORT, 0)]
        self._in.write(b"".join(_RECORD.pack(*seconds, *event) for event in report))

    def hold(self, state: dict[tuple[int, int], int], at_us: int) -> None:
        """Bring each (type, code) to its value, and all others to rest."""
        wanted = dict.fromkeys(self._state, 0) | state
        if changed := [(*key, v) for key, v in wanted.items() if v != self._state.get(key, 0)]:
            self.emit(changed, at_us)

    def unplug(self) -> None:
        self._in.close()

    def fileno(self) -> int:
        return self._out.fileno()

    def read(self) -> Iterator[_Event]:
        records = os.read(self.fileno(), 64 * _RECORD.size)
        if not records:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return map(_Event._make, _RECORD.iter_unpack(records))

    def capabilities(self) -> dict[int, list[Any]]:
        return {codes.EV_KEY: self._keys, codes.EV_ABS: [(c, self.absinfo(c)) for c in self._reach]}

    def absinfo(self, code: int) -> _AbsInfo:
        reach = self._reach[code]
        return _AbsInfo(self._state.get((codes.EV_ABS, code), 0), -reach, reach)

    def active_keys(self) -> list[int]:
        return [code for code in self._keys if self._state.get((codes.EV_KEY, code))]

    def grab(self) -> None:
        """Do nothing, as nobody else can see it."""

    def close(self) -> None:
        """Forget what was not read."""
        with suppress(OSError):
            while True:
                self.read()

    def __del__(self) -> None:
        self._in.close()
        self._out.close()


class VirtualSockets(dict[Path, VirtualDevice]):
    def paths(self) -> list[Path]:
        return list(self)

    def open(self, path: Path) -> VirtualDevice:
        return self[path]
