"""Placing a page's stamps on our clock, however that is set and however slow its link is."""

from collections import deque

WINDOW_US = 10_000_000  # at 100 ppm of drift, the estimate is 1 ms stale at worst
MAX_SAMPLES = 128
TOLERANCE_US = 5_000  # for drift, and for browsers that round their clock


class PageClock:
    """Finds the offset from round trips, as NTP does.

    The page read its clock after a ping left and before the answer came, so each round trip
    bounds the offset on both sides. The estimate is the middle of the tightest bounds. It is
    right if the least delay is the same in both directions.
    """

    def __init__(self) -> None:
        self._samples: deque[tuple[int, int, int]] = deque(maxlen=MAX_SAMPLES)  # when, low, high
        self._low = self._high = 0

    @property
    def samples(self) -> int:
        return len(self._samples)

    @property
    def offset_us(self) -> int:
        """Give our clock less the page's."""
        return (self._low + self._high) // 2

    @property
    def least_round_trip_us(self) -> int:
        return max(self._high - self._low, 0)

    def observe(self, sent_us: int, page_us: int, now_us: int) -> None:
        samples, low, high = self._samples, sent_us - page_us, now_us - page_us
        if low > self._high + TOLERANCE_US or high < self._low - TOLERANCE_US:
            samples.clear()  # the page's clock has jumped, as it may in sleep
        samples.append((now_us, low, high))
        while now_us - samples[0][0] > WINDOW_US:
            samples.popleft()
        _, lows, highs = zip(*samples, strict=True)
        self._low, self._high = max(lows), min(highs)

    def place(self, page_us: int, now_us: int) -> int:
        """Give a stamp's time by our clock, which is never in the future."""
        return min(page_us + self.offset_us, now_us) if self._samples else now_us
