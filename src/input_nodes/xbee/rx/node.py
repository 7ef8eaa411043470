# ruff: noqa
from input_nodes.links.xbee.nodes.rx import XbeeRxNode as RxNode
