"""Test patterns, each with the words by which to judge it."""

from typing import Any, NamedTuple

from display_nodes.lamps.parameters import SEAT_PINS, lamp_pins
from display_nodes.text_lcd.parameters import size_of
from duocade_kit import BLUE, GLYPHS, GREEN, LARGE, RED, WHITE, Canvas, Lamps, Sprite, TextLcd
from duocade_kit.parameters import Setting
from duocade_kit.screens import LCD_SIZE, MATRIX_SIZE
from duocade_parts.pins import on_piface

_PRIMARIES = {"RED": RED, "GREEN": GREEN, "BLUE": BLUE}
_UP_ARROW = Sprite("..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#.. .....")


class Pattern(NamedTuple):
    screen: Any
    looks: str
    otherwise: str = ""  # what to do if it does not


def _framed(size: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    canvas.outline(0, 0, *size)
    canvas.text(canvas.width // 2, 4, "TOP", font=LARGE, align="centre")
    return canvas


def matrix(setting: Setting) -> list[Pattern]:
    words, cross, greys = _framed(MATRIX_SIZE), Canvas(*MATRIX_SIZE), Canvas(*MATRIX_SIZE)
    for line, (name, colour) in enumerate(_PRIMARIES.items()):
        words.text(words.width // 2, 20 + 13 * line, name, colour, font=LARGE, align="centre")
    for n in range(cross.width):
        cross.dot(n, n)
        cross.dot(cross.width - 1 - n, n)
        greys.fill(n, 0, 1, greys.height, WHITE // 255 * (4 * n + 3))
    return [
        Pattern(
            words.rgb8(),
            "a frame, TOP at the top, and RED, GREEN and BLUE in their own colours",
            "set rotate or colour_order; if it is dark, check its 5 V and try panel_type: FM6126A",
        ),
        Pattern(
            cross.rgb8(),
            "an unbroken X",
            "bands mean that address line E is not bridged; for sparkles raise gpio_slowdown",
        ),
        Pattern(
            greys.rgb8(),
            "grey, from dark on the left to white on the right",
            "a red or yellow white means too weak a supply; lower brightness, or fit a larger one",
        ),
    ]


def graphic_lcd(setting: Setting) -> list[Pattern]:
    frame, squares = _framed(LCD_SIZE), Canvas(*LCD_SIZE)
    for row in range(squares.height // 8):
        for column in range(row % 2, squares.width // 8, 2):
            squares.fill(8 * column, 8 * row, 8, 8)
    return [
        Pattern(
            frame.mono8(),
            "a frame on all four edges, and TOP at the top",
            "set rotate; if it is blank, check dc_pin and reset_pin, and raise resistor_ratio",
        ),
        Pattern(squares.mono8(), "a crisp chessboard", "set contrast, or lower spi_speed"),
    ]


def text_lcd(setting: Setting) -> list[Pattern]:
    columns, rows = size_of(setting)
    lcd = TextLcd(columns, rows)
    lcd.define([_UP_ARROW])
    for row in range(rows):
        lcd.write(0, row, f"Line {row + 1} ".ljust(columns - 1, "-") + GLYPHS[0])
    return [
        Pattern(
            lcd.frame(),
            f"lines 1 to {rows}, each with an up arrow in its last column",
            "turn the backpack's contrast screw, and check size",
        )
    ]


def digits(setting: Setting) -> list[Pattern]:
    return [
        Pattern("8888", "8888, steady", "check active_low and the segments, or lower dwell"),
        Pattern("1248", "1248", "put pins.select left to right, and pins.bcd from A to D"),
        Pattern("0 0 ", "0, blank, 0, blank", "check that each select turns its digit right off"),
    ]


def lamps(setting: Setting) -> list[Pattern]:
    patterns = [Pattern(Lamps(), "every lamp dark", "change active_low")]
    for lamp, pins in lamp_pins(setting).items():
        otherwise = f"check {' and '.join(pins)}, and which way round the LED is"
        steps: dict[Any, str] = {1: ", dim", 2: ", brighter", 3: ", at its brightest"}
        if lamp in SEAT_PINS:
            steps = {True: ""}
        elif len(pins) == 1 and on_piface(pins[0]):  # it can only be on or off
            steps = {1: ""}
        patterns += [
            Pattern(Lamps(**{lamp: strength}), f"{lamp} alone{how}", otherwise)
            for strength, how in steps.items()
        ]
    return patterns


PATTERNS = {each.__name__: each for each in (matrix, graphic_lcd, text_lcd, digits, lamps)}
