"""The parameters that both ends of the link have."""

import re
from dataclasses import dataclass

from duocade_bus.parameters import PROFILE
from duocade_kit import BadInput, Choice, Number, Option, Text
from duocade_kit.errors import quoted

DEFAULT_BAUD, FACTORY_BAUD = 115200, 9600
BAUDS = (DEFAULT_BAUD, FACTORY_BAUD, 57600, 38400, 19200)  # the likeliest first
BAUD_CODES = (1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200)  # by the value of BD
COORDINATOR, BROADCAST = 0, 0xFFFF  # as 64-bit destinations


@dataclass(frozen=True)
class Address(Option[str]):
    """A radio's 64-bit address as its label has it, or nothing."""

    def parse(self, text: str) -> str:
        digits = re.sub(r"^0X|[\s:-]", "", text.strip().upper())
        if not re.fullmatch("(0013A2[0-9A-F]{10})?", digits):
            raise BadInput(f"{self.name} must be {self.allowed}, not {quoted(text)}")
        return digits

    @property
    def allowed(self) -> str:
        return "the 16 hexadecimal digits on a radio's label, which start with 0013A2"


PORT = Text("port", "/dev/ttyUSB0", "the radio's serial port, on hardware")
BAUD = Choice(
    "baud",
    "auto",
    "the radio's serial speed; auto is 115200, or else 9600",
    choices=("auto", *map(str, sorted(BAUDS))),
)
STOP_BITS = Number("stop_bits", 1, "2 helps a radio that drops bytes at 115200", low=1, high=2)
PARTNER = Address(
    "partner", "", "the other board's radio, on hardware; by default this one's destination"
)

SHARED = (PROFILE, PORT, BAUD, STOP_BITS, PARTNER)
