"""What a view drew that would be lost without a word."""

from duocade_kit import WHITE, Screens
from duocade_kit.screens import DARK


def lost_drawing(screens: Screens) -> str:
    """Say what the panels would not show, or give ""."""
    lamps, text = screens.lamps, screens.text
    brightest = int(screens.matrix.pixels.max())
    used = {
        "matrix": brightest,
        "lcd": screens.lcd.pixels.any(),
        "text": "".join(text.frame().lines).strip(),
        "digits": screens.digits != DARK.digits,
        "colour_lamp": lamps.red or lamps.green or lamps.blue,
        "seat_lamps": lamps.p1_green or lamps.p1_red or lamps.p2_green or lamps.p2_red,
    }
    for display, drawn in used.items():
        if drawn and display not in screens.displays:
            return f"it draws on {display}, which is not among its displays"
    if text.lost:
        return f"{text.lost!r:.60} is on no row of the text LCD, which has 0 to {text.rows - 1}"
    if text.cut_off:
        return f"{text.cut_off!r:.60} runs off the text LCD, which has {text.columns} columns"
    if brightest > WHITE:
        return f"{brightest:#x} is no colour: they run from 0x000000 to 0xFFFFFF"
    return ""
