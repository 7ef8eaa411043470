"""Test pictures for `duocade doctor --patterns`."""

from display_nodes.pictures import chessboard, framed
from duocade_kit.parameters import Setting
from duocade_kit.screens import LCD_SIZE
from duocade_parts.descriptor import Pattern


def patterns(setting: Setting) -> list[Pattern]:
    return [
        Pattern(
            framed(LCD_SIZE).mono8(),
            "a frame on all four edges, and TOP at the top",
            "if one side is missing or the other has noise, change chip; otherwise set rotate",
        ),
        Pattern(chessboard(LCD_SIZE).mono8(), "a crisp chessboard", "shorten its wires"),
    ]
