"""The part `digits`."""

from display_nodes.digits.parameters import PARAMETERS, PART, claims
from duocade_parts.descriptor import DisplayPart, lazy

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.digits.node:DigitsNode",
    parameters=PARAMETERS,
    claims=claims,
    screen="digits",
    displays={PART: "digits"},
    open=lazy("display_nodes.digits.driver:open_digits"),
    emulate=lazy("display_nodes.digits.emulator:EmulatedDigits"),
    patterns=lazy("display_nodes.digits.patterns:patterns"),
)
