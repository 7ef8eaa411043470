# ruff: noqa
from input_nodes.links.xbee.nodes.air import XbeeAirNode as AirNode
