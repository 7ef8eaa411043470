# ruff: noqa
from input_nodes.links.xbee.parameters import TX_PARAMETERS as PARAMETERS
