"""The emulator's clock, which runs only when it is told to."""

import heapq
import itertools
from collections.abc import Callable

from input_nodes.links.protocol.endpoint import NEVER


class Timeline:
    def __init__(self, now_us: int = 0) -> None:
        self.now_us = now_us
        self._queue: list[tuple[int, int, Callable[[], object]]] = []
        self._order = itertools.count()

    def at(self, moment_us: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._queue, (moment_us, next(self._order), action))

    def after(self, wait_us: int, action: Callable[[], object]) -> None:
        self.at(self.now_us + wait_us, action)

    @property
    def due_us(self) -> int:
        return self._queue[0][0] if self._queue else NEVER

    def run_until(self, now_us: int) -> None:
        """Do what is due, each thing as of its own moment, so that lateness does not add up."""
        while self.due_us <= now_us:
            self.now_us, _, action = heapq.heappop(self._queue)
            action()
        self.now_us = now_us
