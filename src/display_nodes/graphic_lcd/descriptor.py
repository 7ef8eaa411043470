"""The part `graphic_lcd`."""

from display_nodes.graphic_lcd.parameters import PARAMETERS, PART, claims
from duocade_parts.descriptor import DisplayPart, lazy

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.graphic_lcd.node:GraphicLcdNode",
    parameters=PARAMETERS,
    claims=claims,
    screen="lcd",
    displays={PART: "lcd"},
    open=lazy("display_nodes.graphic_lcd.driver:open_graphic_lcd"),
    emulate=lazy("display_nodes.graphic_lcd.emulator:EmulatedGraphicLcd"),
    patterns=lazy("display_nodes.graphic_lcd.patterns:patterns"),
)
