"""Shows `display/lcd` on an ST7565."""

from display_nodes.display_node import DisplayNode
from display_nodes.graphic_lcd.descriptor import DESCRIPTOR


class GraphicLcdNode(DisplayNode):
    part = DESCRIPTOR
