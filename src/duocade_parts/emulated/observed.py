"""Reading an emulator only when its driver has finished, so that no half-made change is told."""

from collections.abc import Callable
from typing import Any


class Observed:
    """Stands in for an open device, and calls `look` after all that it does."""

    def __init__(self, device: Any, look: Callable[[], None]) -> None:
        self._device, self._look = device, look

    def serve(self, wanted: Any) -> float | None:
        rest: float | None = self._device.serve(wanted)
        self._look()
        return rest

    def close(self) -> None:
        try:
            self._device.close()
        finally:
            self._look()
