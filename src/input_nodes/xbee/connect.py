"""Opening a board's radio, and finding out whom it is paired with."""

from contextlib import ExitStack
from dataclasses import dataclass

from duocade_kit import BadInput
from duocade_parts.serial_port import open_port
from input_nodes.xbee.frames import TRANSPARENT
from input_nodes.xbee.parameters import BROADCAST, COORDINATOR, DEFAULT_BAUD, FACTORY_BAUD
from input_nodes.xbee.radio import Heard, Radio

_DOCTOR = "`duocade doctor` finds its settings, and sets up a new pair"


def bauds_for(setting: str) -> tuple[int, ...]:
    return (DEFAULT_BAUD, FACTORY_BAUD) if setting == "auto" else (int(setting),)


@dataclass
class Pairing:
    """With no partner yet, the first radio that makes sense becomes it."""

    partner: int | None = None

    def admits(self, heard: Heard) -> bool:
        if self.partner == COORDINATOR and heard.from_coordinator:
            return True
        return heard.sender is None or self.partner in (None, heard.sender)


@dataclass(frozen=True)
class Hookup:
    part: str
    port: str
    baud: str = "auto"
    stop_bits: int = 1
    partner: str = ""
    speaks_first: bool = False
    may_be_transparent: bool = False

    def open(self) -> tuple[Radio, int | None]:
        """Give the radio and its partner's address, or raise `BadInput` with the remedy."""
        bauds = bauds_for(self.baud)
        radio = Radio(open_port(self.part, self.port, bauds[0], stop_bits=self.stop_bits))
        with ExitStack() as on_failure:
            on_failure.callback(radio.close)
            try:
                if not radio.find_api(bauds) and not self.may_be_transparent:
                    speeds = " or ".join(map(str, bauds))
                    raise TimeoutError(f"no radio answers in API mode at {speeds} baud")
                partner = self._partner(radio)
            except OSError as error:
                raise BadInput(f"{self.part}: {self.port}: {error}; {_DOCTOR}") from None
            on_failure.pop_all()
        return radio, partner

    def _partner(self, radio: Radio) -> int | None:
        if self.partner:
            return int(self.partner, 16)
        if radio.mode == TRANSPARENT:
            return None
        destination = radio.ask("DH") << 32 | radio.ask("DL")
        if destination not in (COORDINATOR, BROADCAST):
            return destination
        if not radio.ask("CE"):
            return COORDINATOR
        if self.speaks_first:
            raise BadInput(
                f"{self.part}: the radio on {self.port} is a coordinator with no destination; "
                "swap the two radios, or set `partner` to the display board's radio"
            )
        return None
