"""The two clocks, in whole microseconds."""

import time


def wall_us() -> int:
    """Give the time of day, which messages carry."""
    return time.time_ns() // 1000


def steady_us() -> int:
    """Give the monotonic clock, which nobody can set."""
    return time.monotonic_ns() // 1000
