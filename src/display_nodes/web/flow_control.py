"""How much may pass between the server and one page."""

from collections import deque
from typing import NamedTuple

from duocade_kit import SECOND_US

FIRST_WINDOW, MAX_WINDOW = 4, 32  # updates
LATE_US = 100_000  # more than the least round trip: updates are piling up somewhere


class TokenBucket:
    """Allows `rate` a second, and `burst` at once."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._filled_us = burst, 0

    def has_room(self, now_us: int) -> bool:
        earned = (now_us - self._filled_us) * self._rate / SECOND_US
        self._tokens, self._filled_us = min(self._tokens + earned, self._burst), now_us
        return self._tokens > 0

    def spend(self, tokens: float) -> None:
        self._tokens -= tokens


class Ping(NamedTuple):
    sent_us: int
    updates: int  # sent between the ping before and this one


class SendWindow:
    """Limits the updates that are on their way to a page, so that no queue builds up.

    Pings travel among the updates, so an answer shows that all before it were taken. As in TCP,
    the window grows while answers are prompt, and halves when one is late.
    """

    def __init__(self) -> None:
        self.size = FIRST_WINDOW
        self.pings: deque[Ping] = deque()  # not yet answered
        self.pinged_us = 0
        self._on_the_way = self._since_ping = 0

    @property
    def is_open(self) -> bool:
        return self._on_the_way < self.size

    @property
    def needs_ping(self) -> bool:
        return 2 * self._since_ping >= self.size

    def sent_update(self) -> None:
        self._on_the_way += 1
        self._since_ping += 1

    def sent_ping(self, now_us: int) -> None:
        self.pings.append(Ping(now_us, self._since_ping))
        self.pinged_us, self._since_ping = now_us, 0

    def answered(self, now_us: int, least_round_trip_us: int) -> None:
        ping = self.pings.popleft()
        self._on_the_way -= ping.updates
        if now_us - ping.sent_us > least_round_trip_us + LATE_US:
            self.size = max(self.size // 2, 1)
        elif ping.updates:
            self.size = min(self.size + 1, MAX_WINDOW)
