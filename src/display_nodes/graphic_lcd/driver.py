"""Drives the ST7565 as luma.lcd's `st7567`, which has the same commands and memory."""

import time
from contextlib import ExitStack

from PIL import Image

from display_nodes.graphic_lcd import parameters as p
from display_nodes.graphic_lcd.protocol import RESET_SECONDS, tuning
from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_kit.screens import LCD_SIZE
from duocade_parts.board import REAL, Board
from duocade_parts.gpio import GPIO_CHIP
from duocade_parts.libraries import opening, require
from duocade_parts.pins import NONE, number_of, refuse_clashes


class _Wires:
    """luma's serial interface, on our own pins: its own would need RPi.GPIO."""

    def __init__(self, setting: Setting, board: Board, taken: ExitStack) -> None:
        bus, chip_select = setting(p.SPI_BUS), setting(p.CHIP_SELECT)
        self._spi = board.spi(p.PART, bus, chip_select, setting(p.SPI_SPEED))
        taken.callback(self._spi.close)
        self._gpio = board.gpio(p.PART, setting(GPIO_CHIP))
        taken.callback(self._gpio.close)
        self._dc, self._backlight = setting(p.DC_PIN), setting(p.BACKLIGHT_PIN)
        for pin in {self._dc, self._backlight, setting(p.RESET_PIN)} - {NONE}:
            self._gpio.take_output(number_of(pin), level=False)
        time.sleep(RESET_SECONDS)
        self._set(setting(p.RESET_PIN), level=True)
        time.sleep(RESET_SECONDS)

    def command(self, *commands: int) -> None:
        self._set(self._dc, level=False)
        self._spi.xfer2(list(commands))

    def data(self, dots: list[int]) -> None:
        self._set(self._dc, level=True)
        self._spi.xfer2(dots)

    def light(self, on: bool) -> None:
        self._set(self._backlight, level=on)

    def cleanup(self) -> None:
        """Do nothing. luma calls this once more at exit, when the pins may be someone else's."""

    def _set(self, pin: str, *, level: bool) -> None:
        if pin != NONE:
            self._gpio.write(number_of(pin), level)


class GraphicLcd:
    """Serve it 128x64 mono8 pictures."""

    def __init__(self, setting: Setting, board: Board) -> None:
        st7567 = require("luma.lcd.device", p.PART).st7567
        with ExitStack() as taken:
            wires = _Wires(setting, board, taken)
            self._lcd = st7567(wires, rotate=int(setting(p.ROTATE)) // 90, backlight=wires.light)
            taken.callback(setattr, self._lcd, "persist", True)  # so that it is silent at exit
            wires.command(*tuning(setting(p.BIAS), setting(p.RESISTOR_RATIO), setting(p.CONTRAST)))
            self._taken = taken.pop_all()

    def serve(self, wanted: bytes) -> None:
        grey = Image.frombytes("L", LCD_SIZE, wanted)
        self._lcd.display(grey.convert("1", dither=Image.Dither.NONE))

    def close(self) -> None:
        with self._taken:
            self._lcd.cleanup()  # backlight off, display off, memory cleared


def open_graphic_lcd(setting: Setting, board: Board = REAL) -> GraphicLcd:
    """Open the LCD. It never answers, so only a test picture shows that it is there."""
    if setting(p.DC_PIN) == NONE:
        raise BadInput(f"{p.PART} needs a dc_pin, wired to the LCD's A0")
    refuse_clashes(p.claims(setting))
    with opening(p.PART, f"/dev/spidev{setting(p.SPI_BUS)}.{setting(p.CHIP_SELECT)}"):
        return GraphicLcd(setting, board)
