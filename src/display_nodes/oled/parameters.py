"""The OLED node's parameters, and the pins that it takes."""

from typing import Any

from duocade_bus.parameters import PROFILE
from duocade_kit import Choice, Number, Option
from duocade_kit.parameters import Setting
from duocade_parts.command_port import SPI_PARAMETERS, spi_port_claims
from duocade_parts.descriptor import BRIGHTNESS
from duocade_parts.pins import Claim, i2c_claims

PART = "oled"

CHIP = Choice(
    "chip",
    "ssd1306",
    "the controller: most 1.3 inch modules have an sh1106",
    choices=("ssd1306", "sh1106"),
)
BUS = Choice(
    "bus",
    "i2c",
    "i2c for a module with four pins, or spi for one with seven",
    choices=("i2c", "spi"),
)
I2C_BUS = Number("i2c_bus", 1, "the N of /dev/i2c-N", low=0, high=9999)
ADDRESS = Number("address", 0x3C, "its I2C address: 0x3c or 0x3d", low=0x03, high=0x77)
ROTATE = Choice("rotate", "0", "degrees to turn the picture", choices=("0", "180"))

PARAMETERS: tuple[Option[Any], ...] = (
    PROFILE,
    CHIP,
    BUS,
    I2C_BUS,
    ADDRESS,
    *SPI_PARAMETERS,
    BRIGHTNESS,
    ROTATE,
)


def claims(setting: Setting) -> list[Claim]:
    if setting(BUS) == "spi":
        return spi_port_claims(PART, setting, "D/C")
    return i2c_claims(PART, setting(I2C_BUS), setting(ADDRESS))
