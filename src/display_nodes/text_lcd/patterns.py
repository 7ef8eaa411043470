"""Test pictures for `duocade doctor --patterns`."""

from display_nodes.text_lcd.parameters import size_of
from duocade_kit import GLYPHS, Sprite, TextLcd
from duocade_kit.parameters import Setting
from duocade_parts.descriptor import Pattern

_UP_ARROW = Sprite("..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#.. .....")


def patterns(setting: Setting) -> list[Pattern]:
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
