"""The parameters of the radio's nodes."""

import re
from dataclasses import dataclass, replace

from duocade_bus.parameters import PROFILE
from duocade_kit import AXES, BadInput, Choice, Number, Option, Text
from duocade_kit.errors import quoted
from input_nodes.links.emulator import faults
from input_nodes.links.protocol.endpoint import DEFAULT_BAUD

FACTORY_BAUD = 9600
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
TX_PARAMETERS = (PROFILE, PORT, BAUD, STOP_BITS, PARTNER)

PROTOCOL = Choice(
    "protocol",
    "duocade",
    "what the controller speaks; original is the first Bow and Arrow controller's single byte",
    choices=("duocade", "original"),
)
ORIGINAL_AXIS = Choice(
    "original_axis", "stick_y", "the axis that the original controller moves", choices=AXES
)
RX_PARAMETERS = (*TX_PARAMETERS, PROTOCOL, ORIGINAL_AXIS)

AIR_BAUD = replace(BAUD, about="both radios' serial speed; auto follows each driver")
API_MODE = Number("api_mode", 2, "both radios' AP setting; 0 is transparent", low=0, high=2)
DELAY = replace(faults.DELAY, default=10, about="the least time that a packet spends in the air")
DUPLICATES = Number("duplicate_percent", 0, "packets that arrive twice", low=0, high=100)
RSSI = Number("rssi", -45, "the signal strength that they report, in dBm", low=-110, high=-1)
SEED = replace(faults.SEED, name="air_seed")
AIR_FAULTS = (
    DELAY, faults.JITTER, faults.LOSS, DUPLICATES, faults.OUTAGE_EVERY, faults.OUTAGE_LENGTH, RSSI,
)  # fmt: skip
AIR_PARAMETERS = (AIR_BAUD, API_MODE, *AIR_FAULTS, SEED)
