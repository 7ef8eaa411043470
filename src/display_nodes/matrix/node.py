"""Shows `display/matrix` on a HUB75 panel."""

from display_nodes.display_node import DisplayNode
from display_nodes.matrix.descriptor import DESCRIPTOR


class MatrixNode(DisplayNode):
    part = DESCRIPTOR
