# ruff: noqa
from input_nodes.links.xbee.parameters import PORT as PORT
