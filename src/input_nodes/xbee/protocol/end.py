"""What a radio's driver needs of the state machine that it serves."""

from typing import Protocol

from duocade_engine.messages.health import LinkStatus

SILENCE_US = 1_000_000  # then the link is down
NEVER = 1 << 62
LONG_AGO = -NEVER


class End(Protocol):
    def restart(self, baud: int) -> None:
        """Let go of everything: the radio has been lost, or found."""

    def receive(self, data: bytes, now_us: int) -> bool:
        """Take a packet, and tell whether it made sense."""

    def poll(self, now_us: int) -> list[bytes]:
        """Do what is due, and give the packets to send."""

    @property
    def due_us(self) -> int:
        """Give the time for the next `poll`, unless something happens before."""

    def status(self, now_us: int) -> LinkStatus: ...
