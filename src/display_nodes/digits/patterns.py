"""Test pictures for `duocade doctor --patterns`."""

from duocade_kit.parameters import Setting
from duocade_parts.descriptor import Pattern


def patterns(setting: Setting) -> list[Pattern]:
    return [
        Pattern("8888", "8888, steady", "check active_low and the segments, or lower dwell"),
        Pattern("1248", "1248", "put pins.select left to right, and pins.bcd from A to D"),
        Pattern("0 0 ", "0, blank, 0, blank", "check that each select turns its digit right off"),
    ]
