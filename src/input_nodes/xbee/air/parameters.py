# ruff: noqa
from input_nodes.links.xbee.parameters import AIR_PARAMETERS as PARAMETERS
