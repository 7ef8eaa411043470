# ruff: noqa
from input_nodes.links.xbee.emulator.air import ADDRESSES, Air, AirFaults as Conditions
