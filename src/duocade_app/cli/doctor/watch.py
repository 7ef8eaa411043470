"""Prints the controls as they change."""

import math
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial

from duocade_app.cli.doctor.context import DoctorContext
from duocade_app.cli.doctor.inputs import Input, Values, readable
from duocade_bus.worker import Worker
from duocade_kit import AT_REST, AXES, AXIS_MAX, BUTTONS, BadInput
from duocade_parts.descriptor import InputPart, lazy
from duocade_parts.doctor import has_terminal
from input_nodes.links.catalog import LINKS

UNATTENDED_SECONDS = 10.0
AXIS_STEP = 128  # counts that an axis must move to earn another line
GESTURE_SECONDS = 35.0  # past the longest hold


@dataclass
class _Printer:
    doctor: DoctorContext
    part: InputPart
    printed: dict[str, int] = field(default_factory=lambda: dict(AT_REST))
    failing: bool = False

    def changed(self, values: Values) -> None:
        changes = {name: value for name, value in values.items() if self._has_changed(name, value)}
        self.printed |= changes
        if changes:
            self.doctor.say(self.part.name, ", ".join(map(_describe, changes, changes.values())))

    def working(self) -> None:
        self.failing = False
        self.doctor.ok(self.part.name, "it is back")

    def failed(self, error: Exception) -> None:
        if not self.failing:
            self.failing = True
            self.doctor.fault(self.part.name, f"{error}; look for a loose wire")

    def _has_changed(self, name: str, value: int) -> bool:
        midway = name in AXES and value not in (0, AXIS_MAX)
        return abs(value - self.printed[name]) >= (AXIS_STEP if midway else 1)


def _describe(name: str, value: int) -> str:
    if name in BUTTONS:
        return f"{name} {'down' if value else 'up'}"
    return f"{name} {value:#010b}" if name == "dip" else f"{name} {value}"


def watch(doctor: DoctorContext) -> None:
    printers = [_Printer(doctor, part) for part in readable(doctor)]
    link = LINKS.get(doctor.plan.link)
    if link and link.watch and not (printers and doctor.has(link.sender.name)):
        lazy(link.watch)(doctor)  # the controls are on a board that runs none of our nodes
        return
    if not printers:
        raise BadInput("this board has no stick, button or pad to watch")
    if doctor.emulated:
        for printer in printers:
            with doctor.checking(printer.part.name):
                _work_each_control(doctor, printer)
        return
    with ExitStack() as running:
        for printer in printers:
            with doctor.checking(printer.part.name):
                opener = partial(Input, doctor, printer.part, printer.changed)
                running.callback(Worker(opener, None, printer).close)
        if doctor.faults < len(printers):
            seconds = doctor.time_limit(math.inf if has_terminal() else UNATTENDED_SECONDS)
            ending = "Ctrl-C ends this" if seconds == math.inf else f"this ends in {seconds:g} s"
            doctor.say("watch", f"work each control in turn; {ending}")
            doctor.wait(seconds)


def _work_each_control(doctor: DoctorContext, printer: _Printer) -> None:
    """Move each control of an emulated part, as nobody else can."""
    wired = printer.part.controls(doctor.setting(printer.part.name))
    with closing(Input(doctor, printer.part, printer.changed)) as part:
        for control in (name for name in (*AXES, *BUTTONS) if name in wired):
            for value in (AXIS_MAX if control in AXES else 1, AT_REST[control]):
                part.move({control: value})
                arrived = partial(part.reads, control, value)
                if not doctor.serve(part, None, GESTURE_SECONDS, arrived):
                    doctor.fault(printer.part.name, f"{control} never reads {value}")
