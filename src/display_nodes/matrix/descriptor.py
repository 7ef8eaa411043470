"""The part `matrix`."""

from display_nodes.matrix.parameters import PARAMETERS, PART, claims, needs
from duocade_parts.descriptor import DisplayPart, lazy

DESCRIPTOR = DisplayPart(
    name=PART,
    node="display_nodes.matrix.node:MatrixNode",
    parameters=PARAMETERS,
    claims=claims,
    needs=needs,
    screen="matrix",
    displays={PART: "matrix"},
    open=lazy("display_nodes.matrix.driver:open_matrix"),
    emulate=lazy("display_nodes.matrix.emulator:EmulatedMatrix"),
    patterns=lazy("display_nodes.matrix.patterns:patterns"),
)
