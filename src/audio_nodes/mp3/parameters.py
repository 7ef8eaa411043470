"""The MP3 node's parameters, and the port that it takes."""

from duocade_bus.parameters import CABINET_PARTS, PROFILE
from duocade_kit import Choice, Flag, Number, Text
from duocade_kit.parameters import Setting
from duocade_parts.pins import Claim, serial_claims

PART = "mp3"

PORT = Text("port", "/dev/serial0", "the module's serial port")
VOLUME = Number("volume", 70, "the loudness, in per cent", low=0, high=100)
ADDRESSING = Choice(
    "addressing",
    "folder",
    "how a file is asked for: by folder and name, or by index on a module that fails at that",
    choices=("folder", "index"),
)
MANIFEST = Text("manifest", "", "the card's card.json, if not the one that `duocade card` kept")
SHORT_EFFECTS = Flag(
    "short_effects", True, "let effects of at most a second interrupt the music, and so restart it"
)
PARAMETERS = (PROFILE, CABINET_PARTS, PORT, VOLUME, ADDRESSING, MANIFEST, SHORT_EFFECTS)


def claims(setting: Setting) -> list[Claim]:
    return serial_claims(PART, setting(PORT))
