"""A message as a bag holds it, and the limits on a bag."""

from typing import NamedTuple

from duocade_kit import BadInput

MAX_BYTES = 4 * 2**30  # on disk, and again unpacked
MAX_RECORD_BYTES = 64 * 2**20  # one message, or one chunk of them
MAX_MESSAGES = 10_000_000


class Channel(NamedTuple):
    topic: str  # in full, with its namespace
    type: str


class Message(NamedTuple):
    channel: Channel
    time_ns: int  # the time of day at which it was recorded
    data: bytes  # in CDR


class CutShort(Exception):
    """The file stops before its end. What was read up to there is good."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise BadInput(f"{what} is over the limit of {limit // 2**20} MiB")
