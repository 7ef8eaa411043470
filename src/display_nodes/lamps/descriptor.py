"""The part `lamps`."""

from display_nodes.lamps.parameters import PARAMETERS, PART, claims
from duocade_parts.descriptor import DisplayPart, lazy

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.lamps.node:LampsNode",
    parameters=PARAMETERS,
    claims=claims,
    screen="lamps",
    displays={"colour_lamp": "colour_lamp", "seat_lamps": "seat_lamps"},
    open=lazy("display_nodes.lamps.driver:open_lamps"),
    emulate=lazy("display_nodes.lamps.emulator:EmulatedLamps"),
    patterns=lazy("display_nodes.lamps.patterns:patterns"),
)
