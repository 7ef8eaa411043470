"""Talking to a radio in any state: by API frames, or through `+++` if it is transparent."""

import re
import select
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, Protocol

from duocade_kit import BadInput
from duocade_parts.serial_port import open_port
from input_nodes.links.xbee.driver.radio import REPLY_SECONDS, CommandRefused, Radio
from input_nodes.links.xbee.parameters import BAUDS, FACTORY_BAUD

GUARD_SECONDS = 1.1  # GT is one second from the factory
_BAUDS_FACTORY_FIRST = sorted(BAUDS, key=lambda baud: baud != FACTORY_BAUD)


class Console(Protocol):
    port: Any

    def ask(self, command: str, value: int | None = None) -> int:
        """Run an AT command. A new value waits until the console is left."""


class CommandMode:
    def __init__(self, port: Any) -> None:
        self.port = port

    def enter(self, baud: int, guard_seconds: float) -> bool:
        self.port.baudrate = baud
        time.sleep(guard_seconds)
        self.port.reset_input_buffer()
        self.port.write(b"+++")
        # Until the console opens, the radio goes on passing along whatever it hears.
        return self._read_until(rb"OK\r", guard_seconds + 0.4) is not None

    def ask(self, command: str, value: int | None = None) -> int:
        self.port.write(f"AT{command}{'' if value is None else f'{value:X}'}\r".encode())
        reply = self._read_until(rb"(OK|ERROR|[0-9A-F]+)\r", REPLY_SECONDS)
        if reply is None:
            raise TimeoutError(f"the radio did not answer AT{command}")
        if reply == b"ERROR\r":
            raise CommandRefused(command)
        return 0 if reply == b"OK\r" else int(reply, 16)

    def _read_until(self, pattern: bytes, seconds: float) -> bytes | None:
        heard, deadline = b"", time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            select.select([self.port], [], [], left)
            heard = heard[-32:] + self.port.read(4096)
            if found := re.search(pattern, heard):
                return found[0]
        return None


@contextmanager
def console(path: str, guard_seconds: float = GUARD_SECONDS) -> Iterator[Console]:
    """Find the radio on a port, or raise `BadInput`. Leaving puts new values in force."""
    with closing(open_port("radio", path, FACTORY_BAUD)) as port:
        radio, text = Radio(port), CommandMode(port)
        try:
            if radio.find_api(BAUDS, tries=1):
                yield radio
                radio.ask("AC")
            elif any(text.enter(baud, guard_seconds) for baud in _BAUDS_FACTORY_FIRST):
                try:
                    yield text
                finally:
                    with suppress(OSError):  # it leaves by itself after ten seconds
                        text.ask("CN")
            else:
                raise TimeoutError(f"nothing answers at {min(BAUDS)} to {max(BAUDS)} baud")
        except OSError as error:
            raise BadInput(
                f"radio: {path}: {error}; check that an XBee is on this port, that it has 3.3 V, "
                "and that its DOUT goes to RX and its DIN to TX"
            ) from None
