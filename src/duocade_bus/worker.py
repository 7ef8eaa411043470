"""A device's own thread, so that its blocking I/O never holds up a callback."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from duocade_kit import BadInput
from duocade_parts.device import Device

T = TypeVar("T")

RETRY_SECONDS = 1.0


class Monitor(Protocol):
    def working(self) -> None: ...
    def failed(self, error: Exception) -> None: ...


class Worker(Generic[T]):
    """Serves a device with the newest state only, so a slow one never builds a queue.

    `open_device` raises `BadInput` that names the part and the remedy. At the start that stops
    the node; after a failure in play, opening is tried again until it works. A device that is
    `absent`, such as one that is not plugged in yet, is treated so from the start.
    """

    def __init__(
        self,
        open_device: Callable[[], Device[T]],
        wanted: T,
        monitor: Monitor,
        *,
        absent: bool = False,
    ) -> None:
        self._open, self._wanted, self._monitor = open_device, wanted, monitor
        self._device: Device[T] | None = None if absent else open_device()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def want(self, state: T) -> None:
        self._wanted = state
        self.wake()

    def wake(self) -> None:
        """Have the device served again."""
        self._wake.set()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            try:
                rest = self._serve()
            except Exception as error:  # libraries have their own, and this thread must live
                expected = isinstance(error, BadInput | OSError)
                self._monitor.failed(error if expected else OSError(f"unexpected {error!r}"))
                self._release()
                self._closing.wait(RETRY_SECONDS)
            else:
                if not self._closing.is_set():
                    self._wake.wait(rest)
        self._release()

    def _serve(self) -> float | None:
        if self._device:
            return self._device.serve(self._wanted)
        self._device = self._open()
        rest = self._device.serve(self._wanted)
        self._monitor.working()
        return rest

    def _release(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(Exception):
                device.close()
