"""Keeps the controller from sending more than the link can carry."""

from duocade_kit import SECOND_US
from input_nodes.links.protocol.endpoint import LONG_AGO, LineTiming, wire_us
from input_nodes.links.protocol.packets import MAX_ENTRIES

_SLOW_BAUD = 9600
_BAUD_PER_PACKET = 480  # 20 packets a second at 9600
_BURST = 4  # urgent packets that may be sent ahead of the rate


class Pacer:
    def __init__(self, timing: LineTiming) -> None:
        self._timing = timing
        # Entries up to which a packet is filled with repeats. On a slow line each one delays it.
        self.room = MAX_ENTRIES if timing.baud > _SLOW_BAUD else 4
        self._interval_us = SECOND_US // min(timing.max_rate, timing.baud // _BAUD_PER_PACKET)
        self._line_free_us = self._next_turn_us = LONG_AGO

    def earliest_us(self, *, urgent: bool) -> int:
        credit_us = _BURST * self._interval_us if urgent else 0
        return max(self._line_free_us, self._next_turn_us - credit_us)

    def spend(self, packet: bytes, now_us: int) -> None:
        written = self._timing.framing_bytes + len(packet)
        self._line_free_us = now_us + wire_us(written, self._timing.baud)
        self._next_turn_us = max(self._next_turn_us, now_us) + self._interval_us
