"""Where the decoder and the digits' selects are wired."""

from functools import partial
from typing import Any

from duocade_bus.parameters import PROFILE
from duocade_kit import BadInput, Duration, Flag, Option
from duocade_kit.parameters import Items, Setting
from duocade_parts.descriptor import BRIGHTNESS
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.pins import NONE, Claim, check_pin, gpio_claims, number_of

PART = "digits"

_GPIO_PIN = partial(check_pin, piface=False)
BCD_PINS = Items(
    "pins.bcd",
    ("GPIO17", "GPIO27", "GPIO22", "GPIO23"),
    "the decoder's inputs A to D, worth 1, 2, 4 and 8",
    check=_GPIO_PIN,
)
SELECT_PINS = Items(
    "pins.select",
    ("GPIO12", "GPIO16", "GPIO20", "GPIO21"),
    "what turns each digit on, from left to right",
    check=_GPIO_PIN,
)
ACTIVE_LOW = Flag("active_low", True, "a digit is on while its select is low")
DWELL = Duration("dwell", 3, "how long each digit is lit in its turn", low=1, high=1000)

PARAMETERS: tuple[Option[Any], ...] = (
    PROFILE,
    BCD_PINS,
    SELECT_PINS,
    ACTIVE_LOW,
    DWELL,
    BRIGHTNESS,
    GPIO_CHIP,
)


def four_pins(setting: Setting, option: Items) -> list[int]:
    pins = [number_of(pin) for pin in setting(option) if pin != NONE]
    if len(pins) != 4:
        raise BadInput(f"{PART} needs 4 pins in {option.name}, not {len(pins)}")
    return pins


def claims(setting: Setting) -> list[Claim]:
    bcd = zip(setting(BCD_PINS), (f"BCD {letter}" for letter in "ABCD"), strict=False)
    selects = ((pin, f"digit {place}") for place, pin in enumerate(setting(SELECT_PINS), 1))
    return gpio_claims(PART, [*bcd, *selects])
