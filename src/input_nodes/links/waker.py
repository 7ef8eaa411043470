"""A thread's wait for bytes, which another thread can cut short."""

import os
import select
from collections.abc import Sequence
from typing import Any

from duocade_kit import SECOND_US


class Waker:
    def __init__(self) -> None:
        self._event = os.eventfd(0)

    def wait(self, files: Sequence[Any], most_us: int) -> None:
        ready, _, _ = select.select([self._event, *files], [], [], max(most_us, 0) / SECOND_US)
        if self._event in ready:
            os.eventfd_read(self._event)

    def wake(self) -> None:
        os.eventfd_write(self._event, 1)

    def close(self) -> None:
        os.close(self._event)
