"""Shows `display/lamps` on the colour lamp and the players' lamps."""

from display_nodes.display_node import DisplayNode
from display_nodes.lamps.descriptor import DESCRIPTOR


class LampsNode(DisplayNode):
    part = DESCRIPTOR
