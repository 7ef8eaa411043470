"""Opens each display, real or emulated, and shows test patterns on it."""

from contextlib import closing
from typing import Any

from duocade_app.cli.doctor.context import DoctorContext
from duocade_kit import BadInput
from duocade_parts.descriptor import DisplayEmulator, DisplayPart, Pattern
from duocade_parts.device import Device

SHOW_SECONDS = 3.0
DECODE_SECONDS = 5.0  # a pass over the digits takes four at the longest dwell


def _open(doctor: DoctorContext, part: DisplayPart) -> tuple[Device[Any], DisplayEmulator | None]:
    if not doctor.emulated:
        return part.open(doctor.setting(part.name)), None
    emulator = part.emulate(doctor.setting(part.name))
    return emulator.open(), emulator


def check_display(doctor: DoctorContext, part: DisplayPart) -> None:
    _open(doctor, part)[0].close()
    doctor.ok(part.name, "it opens; to see that it shows, use --patterns")


def show_patterns(doctor: DoctorContext) -> None:
    if not (parts := doctor.fitted(DisplayPart)):
        raise BadInput("this board has no display to show patterns on")
    for part in parts:
        with doctor.checking(part.name):
            display, emulator = _open(doctor, part)
            with closing(display):
                for pattern in part.patterns(doctor.setting(part.name)):
                    _show(doctor, part.name, display, pattern, emulator)


def _show(
    doctor: DoctorContext,
    part: str,
    display: Device[Any],
    pattern: Pattern,
    emulator: DisplayEmulator | None,
) -> None:
    wanted = pattern.screen
    if emulator is None:
        doctor.say(part, f"look for {pattern.looks}. If not: {pattern.otherwise}")
        doctor.serve(display, wanted, doctor.time_limit(SHOW_SECONDS))
        return
    if doctor.serve(display, wanted, DECODE_SECONDS, lambda: emulator.shown() == wanted):
        doctor.ok(part, f"the emulator shows {pattern.looks}")
    else:
        doctor.fault(part, f"the emulator does not show {pattern.looks}; {pattern.otherwise}")
