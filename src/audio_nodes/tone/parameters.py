"""Where the sounder is wired."""

from duocade_bus.parameters import CABINET_PARTS, PROFILE
from duocade_kit.parameters import Setting
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.pins import Claim, Pin, gpio_claims

PART = "tone"

PIN = Pin("pin", "GPIO18", "the sounder's pin")

PARAMETERS = (PROFILE, CABINET_PARTS, PIN, GPIO_CHIP)


def claims(setting: Setting) -> list[Claim]:
    return gpio_claims(PART, [(setting(PIN), "sounder")])
