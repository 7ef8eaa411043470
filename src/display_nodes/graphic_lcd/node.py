"""Shows `display/lcd` on an ST7565."""

from functools import partial

from display_nodes.graphic_lcd.driver import open_graphic_lcd
from display_nodes.graphic_lcd.emulator import EmulatedGraphicLcd
from display_nodes.graphic_lcd.parameters import PARAMETERS
from display_nodes.panel_node import PanelNode
from duocade_bus.node import Placement
from duocade_bus.parameters import PROFILE
from duocade_engine import topics
from duocade_kit.screens import DARK


class GraphicLcdNode(PanelNode[bytes]):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        open_panel = partial(open_graphic_lcd, self.setting)
        if self.setting(PROFILE) == "hardware":
            self.drive(open_panel, DARK.lcd)
        else:
            lcd = EmulatedGraphicLcd(self.setting)
            self.emulate(partial(open_panel, lcd.board), DARK.lcd, topics.LCD, lcd.shown)
        self.listen(topics.LCD, self.worker.want)
