"""The graphic LCD node's parameters, and the pins that it takes."""

from duocade_bus.parameters import PROFILE
from duocade_kit import Choice, Number
from duocade_kit.parameters import Setting
from duocade_parts.command_port import SPI_PARAMETERS, spi_port_claims
from duocade_parts.descriptor import BRIGHTNESS
from duocade_parts.pins import NONE, Claim, Pin, gpio_claims

PART = "graphic_lcd"

BACKLIGHT_PIN = Pin("backlight_pin", NONE, "a pin that is high to light the backlight, or none")

BIAS = Choice("bias", "1/9", "the glass's bias ratio", choices=("1/9", "1/7"))
RESISTOR_RATIO = Number("resistor_ratio", 4, "the coarse contrast", low=0, high=7)
CONTRAST = Number("contrast", 38, "the fine contrast", low=0, high=63)
ROTATE = Choice("rotate", "0", "degrees to turn the picture", choices=("0", "180"))

PARAMETERS = (
    PROFILE,
    *SPI_PARAMETERS,
    BACKLIGHT_PIN,
    BRIGHTNESS,
    BIAS,
    RESISTOR_RATIO,
    CONTRAST,
    ROTATE,
)


def claims(setting: Setting) -> list[Claim]:
    backlight = gpio_claims(PART, [(setting(BACKLIGHT_PIN), "backlight")])
    return spi_port_claims(PART, setting, "A0") + backlight
