"""The part `text_lcd`."""

from display_nodes.text_lcd.parameters import PARAMETERS, PART, SIZE, claims
from duocade_parts.descriptor import DisplayPart, lazy
from duocade_parts.needs import Needs

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.text_lcd.node:TextLcdNode",
    parameters=PARAMETERS,
    claims=claims,
    implies={"text_size": SIZE},
    needs=lambda setting: Needs(i2c_hertz=100_000),  # the PCF8574's limit
    screen="text",
    displays={PART: "text"},
    open=lazy("display_nodes.text_lcd.driver:open_text_lcd"),
    emulate=lazy("display_nodes.text_lcd.emulator:EmulatedTextLcd"),
    patterns=lazy("display_nodes.text_lcd.patterns:patterns"),
)
