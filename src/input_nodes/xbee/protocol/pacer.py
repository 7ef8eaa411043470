"""Keeps the controller from sending more than its serial line and its radio can carry."""

from duocade_kit import SECOND_US
from input_nodes.xbee.frames import SEND_OVERHEAD, wire_us
from input_nodes.xbee.parameters import FACTORY_BAUD
from input_nodes.xbee.protocol.end import LONG_AGO
from input_nodes.xbee.protocol.packets import MAX_ENTRIES

MAX_RATE = 50  # packets a second, which is about what the radio itself manages
_BAUD_PER_PACKET = 480  # 20 packets a second at 9600
_BURST = 4  # packets that urgent ones may borrow from the future


class Pacer:
    def __init__(self, baud: int) -> None:
        self._baud = baud
        # Entries up to which a packet is filled with repeats. On a slow line each one delays it.
        self.room = MAX_ENTRIES if baud > FACTORY_BAUD else 4
        self._interval_us = SECOND_US // min(MAX_RATE, baud // _BAUD_PER_PACKET)
        self._line_free_us = self._paid_up_us = LONG_AGO

    def earliest_us(self, *, urgent: bool) -> int:
        credit_us = _BURST * self._interval_us if urgent else 0
        return max(self._line_free_us, self._paid_up_us - credit_us)

    def spend(self, packet: bytes, now_us: int) -> None:
        # Three bytes are left for escapes and for the driver's own questions to the radio.
        self._line_free_us = now_us + wire_us(SEND_OVERHEAD + len(packet) + 3, self._baud)
        self._paid_up_us = max(self._paid_up_us, now_us) + self._interval_us
