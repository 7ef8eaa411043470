"""Measures of the link's quality."""

from collections import deque

from input_nodes.links.protocol.packets import unwrap

RECENT_PACKETS = 100


class LossMeter:
    """Counts the gaps among the recent packets' numbers, in whatever order they came."""

    def __init__(self) -> None:
        self._heard: set[int] = set()
        self._newest = 0

    def hear(self, number: int) -> None:
        number = unwrap(number, self._newest)
        self._newest = max(number, self._newest) if self._heard else number
        self._heard.add(number)
        if len(self._heard) > 2 * RECENT_PACKETS:
            self._heard = self._recent()

    @property
    def loss(self) -> float:
        if not self._heard:
            return 0.0
        return 1 - len(self._recent()) / min(self._newest - min(self._heard) + 1, RECENT_PACKETS)

    def _recent(self) -> set[int]:
        return {number for number in self._heard if number > self._newest - RECENT_PACKETS}


class RoundTrips:
    """The recent round trips. Each figure is 0 until there is one."""

    def __init__(self) -> None:
        self._recent: deque[int] = deque(maxlen=RECENT_PACKETS)
        self.latest_us = 0
        self.usual_us = 0

    def add(self, round_trip_us: int) -> None:
        self._recent.append(round_trip_us)
        self.latest_us = round_trip_us
        self.usual_us = (7 * self.usual_us + round_trip_us) // 8 if self.usual_us else round_trip_us

    @property
    def least_us(self) -> int:
        return min(self._recent, default=0)
