"""The graphic LCD node's parameters, and the pins that it takes."""

from duocade_bus.parameters import PROFILE
from duocade_kit import Choice, Number
from duocade_kit.parameters import Setting
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.pins import NONE, Claim, Pin, gpio_claims, spi_claims

PART = "graphic_lcd"

SPI_BUS = Number("spi_bus", 0, "the B of /dev/spidevB.C", low=0, high=99)
CHIP_SELECT = Number("chip_select", 0, "the C of /dev/spidevB.C", low=0, high=2)
SPI_SPEED = Number("spi_speed", 4_000_000, "the SPI clock, in hertz", low=100_000, high=20_000_000)
DC_PIN = Pin("dc_pin", "GPIO24", "the pin wired to A0, also marked RS or D/C")
RESET_PIN = Pin("reset_pin", "GPIO25", "the pin wired to RST, or none")
BACKLIGHT_PIN = Pin("backlight_pin", NONE, "a pin that is high to light the backlight, or none")

BIAS = Choice("bias", "1/9", "the glass's bias ratio", choices=("1/9", "1/7"))
RESISTOR_RATIO = Number("resistor_ratio", 4, "the coarse contrast", low=0, high=7)
CONTRAST = Number("contrast", 38, "the fine contrast", low=0, high=63)
ROTATE = Choice("rotate", "0", "degrees to turn the picture", choices=("0", "180"))

PARAMETERS = (
    PROFILE,
    SPI_BUS,
    CHIP_SELECT,
    SPI_SPEED,
    DC_PIN,
    RESET_PIN,
    BACKLIGHT_PIN,
    GPIO_CHIP,
    BIAS,
    RESISTOR_RATIO,
    CONTRAST,
    ROTATE,
)


def claims(setting: Setting) -> list[Claim]:
    labels = {DC_PIN: "A0", RESET_PIN: "RST", BACKLIGHT_PIN: "backlight"}
    return [
        *spi_claims(PART, setting(SPI_BUS), setting(CHIP_SELECT), reads=False),
        *gpio_claims(PART, ((setting(pin), label) for pin, label in labels.items())),
    ]
