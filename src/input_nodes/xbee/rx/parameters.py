"""The parameters of the display board's radio."""

from duocade_kit import AXES, Choice
from input_nodes.xbee.parameters import SHARED

PROTOCOL = Choice(
    "protocol",
    "duocade",
    "what the controller speaks; original is the first Bow and Arrow controller's single byte",
    choices=("duocade", "original"),
)
ORIGINAL_AXIS = Choice(
    "original_axis", "stick_y", "the axis that the original controller moves", choices=AXES
)

PARAMETERS = (*SHARED, PROTOCOL, ORIGINAL_AXIS)
