"""The parameters of the controller board's radio."""

from input_nodes.xbee.parameters import SHARED

PARAMETERS = SHARED
