"""Shows `display/lcd` on an SSD1306 or an SH1106."""

from display_nodes.display_node import DisplayNode
from display_nodes.oled.descriptor import DESCRIPTOR


class OledNode(DisplayNode):
    part = DESCRIPTOR
