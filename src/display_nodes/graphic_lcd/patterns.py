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
            "set rotate; if it is blank, check dc_pin and reset_pin, and raise resistor_ratio",
        ),
        Pattern(
            chessboard(LCD_SIZE).mono8(), "a crisp chessboard", "set contrast, or lower spi_speed"
        ),
    ]
