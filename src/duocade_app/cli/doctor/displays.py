"""Opens each display, real or emulated, and shows test patterns on it."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

from display_nodes.digits.driver import open_digits
from display_nodes.digits.emulator import EmulatedDigits
from display_nodes.graphic_lcd.driver import open_graphic_lcd
from display_nodes.graphic_lcd.emulator import EmulatedGraphicLcd
from display_nodes.lamps.driver import open_lamps
from display_nodes.lamps.emulator import EmulatedLamps
from display_nodes.matrix.driver import open_matrix
from display_nodes.matrix.emulator import EmulatedMatrix
from display_nodes.text_lcd.driver import Page, open_text_lcd
from display_nodes.text_lcd.emulator import EmulatedTextLcd
from duocade_app.cli.doctor.context import DoctorContext
from duocade_app.cli.doctor.patterns import PATTERNS, Pattern
from duocade_bus.worker import Device
from duocade_kit import BadInput, Lamps
from duocade_kit.parameters import Setting

SHOW_SECONDS = 3.0
DECODE_SECONDS = 5.0  # a pass over the digits takes four at the longest dwell


class Emulation(NamedTuple):
    wires: Any  # what the driver is given in place of the real ones
    shown: Callable[[], object]


def _matrix(setting: Setting) -> Emulation:
    panel = EmulatedMatrix(setting)
    return Emulation(panel.library, panel.shown)


def _graphic_lcd(setting: Setting) -> Emulation:
    lcd = EmulatedGraphicLcd(setting)
    return Emulation(lcd.board, lcd.shown)


def _text_lcd(setting: Setting) -> Emulation:
    lcd = EmulatedTextLcd(setting)
    return Emulation(lcd, lcd.shown)


def _digits(setting: Setting) -> Emulation:
    digits = EmulatedDigits(setting, lambda text: None)
    return Emulation(digits.board, lambda: digits.digits)


def _lamps(setting: Setting) -> Emulation:
    seen: list[Lamps] = []
    lamps = EmulatedLamps(setting, seen.append)

    def shown() -> Lamps:
        lamps.look()
        return seen[-1]

    return Emulation(lamps.board, shown)


DISPLAYS: dict[str, tuple[Callable[..., Device[Any]], Callable[[Setting], Emulation]]] = {
    "matrix": (open_matrix, _matrix),
    "graphic_lcd": (open_graphic_lcd, _graphic_lcd),
    "text_lcd": (open_text_lcd, _text_lcd),
    "digits": (open_digits, _digits),
    "lamps": (open_lamps, _lamps),
}


def _open(doctor: DoctorContext, part: str) -> tuple[Device[Any], Emulation | None]:
    (open_display, emulate), setting = DISPLAYS[part], doctor.setting(part)
    if not doctor.emulated:
        return open_display(setting), None
    emulation = emulate(setting)
    return open_display(setting, emulation.wires), emulation


def check_display(doctor: DoctorContext, part: str) -> None:
    _open(doctor, part)[0].close()
    doctor.well(part, "it opens; to see that it shows, use --patterns")


def show_patterns(doctor: DoctorContext) -> None:
    parts = [part for part in DISPLAYS if doctor.has(part)]
    if not parts:
        raise BadInput("this board has no display to show patterns on")
    for part in parts:
        with doctor.examining(part):
            display, emulation = _open(doctor, part)
            with closing(display):
                for pattern in PATTERNS[part](doctor.setting(part)):
                    _show(doctor, part, display, pattern, emulation)


def _show(
    doctor: DoctorContext,
    part: str,
    display: Device[Any],
    pattern: Pattern,
    emulation: Emulation | None,
) -> None:
    wanted = Page(pattern.screen) if part == "text_lcd" else pattern.screen
    if emulation is None:
        doctor.say(part, f"look for {pattern.looks}. If not: {pattern.otherwise}")
        doctor.hold(display, wanted, doctor.time_limit(SHOW_SECONDS))
        return
    if doctor.hold(display, wanted, DECODE_SECONDS, lambda: emulation.shown() == pattern.screen):
        doctor.well(part, f"the emulator shows {pattern.looks}")
    else:
        doctor.fault(part, f"the emulator does not show {pattern.looks}; {pattern.otherwise}")
