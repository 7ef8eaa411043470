"""Noticing that the controller board is out of reach."""

from duocade_bus.messages.health import LinkStatus

SILENCE_US = 1_000_000
_STATUS_SILENCE_US = 1_500_000  # three missed reports from the radio's own node


class LinkWatch:
    """A radio says whether it is up. A network is up for as long as inputs come over it."""

    def __init__(self, link: str) -> None:
        self._link = link
        self._good_until_us = 0
        self.has_been_up = False

    def heard_input(self, now_us: int) -> None:
        if self._link == "network":
            self._good_until_us, self.has_been_up = now_us + SILENCE_US, True

    def heard_status(self, status: LinkStatus, now_us: int) -> None:
        if self._link == "radio":
            self._good_until_us = now_us + _STATUS_SILENCE_US if status.up else 0
            self.has_been_up |= status.up

    def is_lost(self, now_us: int) -> bool:
        return self._link != "none" and now_us > self._good_until_us
