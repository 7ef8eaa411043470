"""Shows `display/digits` on four seven-segment digits."""

from display_nodes.digits.descriptor import DESCRIPTOR
from display_nodes.display_node import DisplayNode


class DigitsNode(DisplayNode):
    part = DESCRIPTOR
