"""The part `oled`."""

from display_nodes.oled.parameters import BUS, PARAMETERS, PART, claims
from duocade_parts.descriptor import DisplayPart, lazy
from duocade_parts.needs import Needs

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.oled.node:OledNode",
    parameters=PARAMETERS,
    claims=claims,
    needs=lambda setting: Needs(i2c_hertz=400_000 if setting(BUS) == "i2c" else None),
    screen="lcd",
    displays={PART: "lcd"},
    open=lazy("display_nodes.oled.driver:open_oled"),
    emulate=lazy("display_nodes.oled.emulator:EmulatedOled"),
    patterns=lazy("display_nodes.oled.patterns:patterns"),
)
