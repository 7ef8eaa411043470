"""Shows `display/matrix` on a HUB75 panel."""

from functools import partial

from display_nodes.matrix.driver import open_matrix
from display_nodes.matrix.emulator import EmulatedMatrix
from display_nodes.matrix.parameters import PARAMETERS
from display_nodes.panel_node import PanelNode
from duocade_bus.node import Placement
from duocade_bus.parameters import PROFILE
from duocade_engine import topics
from duocade_kit.screens import DARK


class MatrixNode(PanelNode[bytes]):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        open_panel = partial(open_matrix, self.setting)
        if self.setting(PROFILE) == "hardware":
            self.drive(open_panel, DARK.matrix)
        else:
            panel = EmulatedMatrix(self.setting)
            self.emulate(
                partial(open_panel, panel.library), DARK.matrix, topics.MATRIX, panel.shown
            )
        self.listen(topics.MATRIX, self.worker.want)
