# ruff: noqa
from input_nodes.links.xbee.nodes.tx import XbeeTxNode as TxNode
