# ruff: noqa
from input_nodes.links.xbee.parameters import RX_PARAMETERS as PARAMETERS
