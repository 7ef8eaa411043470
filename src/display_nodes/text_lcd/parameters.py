"""The text LCD node's parameters, and the pins that it takes."""

from duocade_bus.parameters import PROFILE
from duocade_kit import Choice, Number
from duocade_kit.parameters import Setting
from duocade_parts.pins import Claim, i2c_claims

PART = "text_lcd"

SIZE = Choice("size", "20x4", "the LCD's columns and rows", choices=("20x4", "16x2"))
I2C_BUS = Number("i2c_bus", 1, "the N of /dev/i2c-N", low=0, high=9999)
ADDRESS = Number("address", 0x27, "the backpack's I2C address: 0x27 or 0x3f", low=0x03, high=0x77)
PARAMETERS = (PROFILE, SIZE, I2C_BUS, ADDRESS)


def size_of(setting: Setting) -> tuple[int, int]:
    columns, rows = setting(SIZE).split("x")
    return int(columns), int(rows)


def claims(setting: Setting) -> list[Claim]:
    return i2c_claims(PART, setting(I2C_BUS), setting(ADDRESS))
