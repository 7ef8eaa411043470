"""Joins one end of the link to its radio, on a thread of its own."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from duocade_bus.worker import Worker
from duocade_engine.clocks import steady_us
from duocade_engine.messages.health import LinkStatus
from duocade_kit import BadInput
from input_nodes.xbee.connect import Hookup, Pairing
from input_nodes.xbee.frames import TRANSPARENT
from input_nodes.xbee.parameters import DEFAULT_BAUD
from input_nodes.xbee.protocol.end import End
from input_nodes.xbee.radio import Heard, Radio, Reply
from input_nodes.xbee.waker import Waker

UNPLUGGED = "the radio is unplugged"
NOT_JOINED = "the radio has joined no network"
_CHECK_EVERY_US = 500_000
_CHECKS_MISSED = 6  # a radio on a Pi's own UART comes off with no error from the port


class Station:
    """Calls `changed`, from any thread, when the link comes up, goes down or has a new reason.

    A radio that cannot be opened at the start raises `BadInput`, unless the station is `patient`.
    """

    def __init__(
        self, end: End, hookup: Hookup, changed: Callable[[], object], *, patient: bool = False
    ) -> None:
        self.fault = ""  # what is wrong with the radio itself, with the remedy
        self.baud = 0
        self.pairing = Pairing()
        self.lock = threading.RLock()
        self._end, self._hookup, self._changed = end, hookup, changed
        self._radio: Radio | None = None
        self._told: tuple[bool, str] | None = None
        self._rssi, self._joined, self._closing = 0, True, False
        self._check_us = self._checks_missed = self._wakes_us = 0
        if not patient:
            self._open()
        self._waker = Waker()

    def start(self) -> None:
        self._worker = Worker(lambda: _Service(self._serve, self._let_go), None, self)

    def close(self) -> None:
        self._closing = True
        self._waker.wake()
        self._worker.close()
        self._waker.close()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the end from another thread. What is urgent goes out from that thread, at once."""
        with self.lock:
            yield
            if self._radio:
                with suppress(OSError):  # our own thread is about to find that out too
                    self._send(self._radio)
                if self._end.due_us < self._wakes_us:
                    self._waker.wake()

    def status(self) -> LinkStatus:
        with self.lock:
            status = self._end.status(steady_us())
            if status.up:
                return replace(status, rssi=self._rssi)
            own = UNPLUGGED if not self._radio else "" if self._joined else NOT_JOINED
            return replace(status, reason=own or status.reason)

    def working(self) -> None:
        self.fault = ""

    def failed(self, error: Exception) -> None:
        self.fault = str(error) if isinstance(error, BadInput) else UNPLUGGED

    def _open(self) -> Radio:
        radio, partner = self._hookup.open()
        with self.lock:
            self._radio, self.baud, self._checks_missed = radio, radio.port.baudrate, 0
            self._end.restart(self.baud)
            if partner is not None:
                self.pairing.partner = partner
        return radio

    def _let_go(self) -> None:
        with self.lock:
            radio, self._radio = self._radio, None
            self._end.restart(DEFAULT_BAUD)
            self._tell()
        if radio:
            radio.close()

    def _serve(self) -> None:
        radio = self._radio or self._open()
        with self.lock:
            for news in radio.read():
                self._take(news)
            self._send(radio)
            self._tell()
            self._check(radio)
            self._wakes_us = min(self._end.due_us, self._check_us)
        if not self._closing:
            self._waker.wait([radio], self._wakes_us - steady_us())

    def _take(self, news: Heard | Reply) -> None:
        if isinstance(news, Reply):
            self._checks_missed = 0
            if news.command == "DB":
                self._rssi, self._joined = -((news.value or 0) % 256), True
            elif news.command == "AI":
                self._joined = not news.value
        elif self.pairing.admits(news):
            made_sense = self._end.receive(news.data, steady_us())
            if made_sense and self.pairing.partner is None:
                self.pairing.partner = news.sender

    def _send(self, radio: Radio) -> None:
        for packet in self._end.poll(steady_us()):
            if self.pairing.partner is not None:
                radio.send(self.pairing.partner, packet)

    def _check(self, radio: Radio) -> None:
        """Ask for the signal's strength or, while there is no signal, whether it has joined."""
        now_us = steady_us()
        if now_us < self._check_us:
            return
        self._check_us = now_us + _CHECK_EVERY_US
        if radio.mode != TRANSPARENT:
            if self._checks_missed >= _CHECKS_MISSED:
                raise TimeoutError("the radio has stopped answering")
            self._checks_missed += 1
            radio.query("DB" if self._end.status(now_us).up else "AI")

    def _tell(self) -> None:
        status = self.status()
        if self._told != (status.up, status.reason):
            self._told = (status.up, status.reason)
            self._changed()


class _Service:
    """The station as a `Worker`'s device. It does its own waiting, on the port."""

    def __init__(self, serve: Callable[[], None], close: Callable[[], None]) -> None:
        self._serve, self._close = serve, close

    def serve(self, wanted: None) -> float:
        self._serve()
        return 0

    def close(self) -> None:
        self._close()
