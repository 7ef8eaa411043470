"""The matrix node's parameters, and the pins that each adapter takes."""

from duocade_bus.parameters import PROFILE
from duocade_kit import Choice, Flag, Number
from duocade_kit.parameters import Setting
from duocade_parts.pins import Claim

PART = "matrix"

_SIGNALS = ("R1", "G1", "B1", "R2", "G2", "B2", "A", "B", "C", "D", "E", "CLK", "LAT", "OE")
PINS = {
    mapping: dict(zip(_SIGNALS, numbers, strict=True))
    for mapping, numbers in {
        "adafruit-hat": (5, 13, 6, 12, 16, 23, 22, 26, 27, 20, 24, 17, 21, 4),
        "adafruit-hat-pwm": (5, 13, 6, 12, 16, 23, 22, 26, 27, 20, 24, 17, 21, 18),
        "regular": (11, 27, 7, 8, 9, 10, 22, 23, 24, 25, 15, 17, 4, 18),
    }.items()
}

LIBRARY = Choice(
    "library",
    "rgbmatrix",
    "rgbmatrix for any Pi, or piomatter for a Pi 5",
    choices=("rgbmatrix", "piomatter"),
)
MAPPING = Choice("mapping", "adafruit-hat", "the adapter's wiring", choices=tuple(PINS))
BRIGHTNESS = Number("brightness", 100, "in per cent", low=1, high=100)
COLOUR_ORDER = Choice(
    "colour_order",
    "rgb",
    "the colours that the panel's R, G and B inputs really light",
    choices=("rgb", "rbg", "grb", "gbr", "brg", "bgr"),
)
ROTATE = Choice(
    "rotate", "0", "degrees to turn the picture clockwise", choices=("0", "90", "180", "270")
)

GPIO_SLOWDOWN = Number(
    "gpio_slowdown", 2, "rgbmatrix: more if the picture sparkles or tears", low=0, high=10
)
PANEL_TYPE = Choice(
    "panel_type",
    "standard",
    "rgbmatrix: driver chips that stay dark until they are set up",
    choices=("standard", "FM6126A", "FM6127"),
)
HARDWARE_PULSING = Flag(
    "hardware_pulsing", True, "rgbmatrix: time OE on GPIO18 with the PWM unit, for less flicker"
)
DROP_PRIVILEGES = Flag(
    "drop_privileges", False, "rgbmatrix: make the whole process user daemon once the panel is open"
)

PARAMETERS = (
    PROFILE,
    LIBRARY,
    MAPPING,
    BRIGHTNESS,
    COLOUR_ORDER,
    ROTATE,
    GPIO_SLOWDOWN,
    PANEL_TYPE,
    HARDWARE_PULSING,
    DROP_PRIVILEGES,
)


def claims(setting: Setting) -> list[Claim]:
    mapping = setting(MAPPING)
    own = [Claim(PART, f"GPIO{pin}", f"HUB75 {signal}") for signal, pin in PINS[mapping].items()]
    bridge = Claim(PART, "GPIO4", "the Bonnet's bridge to GPIO18")
    return [*own, bridge] if mapping == "adafruit-hat-pwm" else own
