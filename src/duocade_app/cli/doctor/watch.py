"""Prints the controls as they change."""

import math
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial

from duocade_app.cli.doctor.context import DoctorContext, has_terminal
from duocade_app.cli.doctor.inputs import INPUTS, Input, Values
from duocade_app.graph.controls import worked_by
from duocade_bus.worker import Worker
from duocade_kit import AT_REST, AXES, AXIS_MAX, BUTTONS, BadInput

UNATTENDED_SECONDS = 10.0
AXIS_STEP = 128  # counts that an axis must move to earn another line
GESTURE_SECONDS = 35.0  # past the longest hold


@dataclass
class _Teller:
    doctor: DoctorContext
    part: str
    told: dict[str, int] = field(default_factory=lambda: dict(AT_REST))
    failing: bool = False

    def changed(self, values: Values) -> None:
        news = {name: value for name, value in values.items() if self._is_news(name, value)}
        self.told |= news
        if news:
            self.doctor.say(self.part, ", ".join(map(_worded, news, news.values())))

    def working(self) -> None:
        self.failing = False
        self.doctor.well(self.part, "it is back")

    def failed(self, error: Exception) -> None:
        if not self.failing:
            self.failing = True
            self.doctor.fault(self.part, f"{error}; look for a loose wire")

    def _is_news(self, name: str, value: int) -> bool:
        midway = name in AXES and value not in (0, AXIS_MAX)
        return abs(value - self.told[name]) >= (AXIS_STEP if midway else 1)


def _worded(name: str, value: int) -> str:
    if name in BUTTONS:
        return f"{name} {'down' if value else 'up'}"
    return f"{name} {value:#010b}" if name == "dip" else f"{name} {value}"


def watch(doctor: DoctorContext) -> None:
    tellers = [_Teller(doctor, part) for part in INPUTS if doctor.has(part)]
    if not tellers:
        raise BadInput("this board has no stick, button or pad to watch")
    if doctor.emulated:
        for teller in tellers:
            with doctor.examining(teller.part):
                _work_each_control(doctor, teller)
        return
    with ExitStack() as running:
        for teller in tellers:
            with doctor.examining(teller.part):
                opener = partial(Input, doctor, teller.part, teller.changed)
                running.callback(Worker(opener, None, teller).close)
        if doctor.faults < len(tellers):
            seconds = doctor.time_limit(math.inf if has_terminal() else UNATTENDED_SECONDS)
            ending = "Ctrl-C ends this" if seconds == math.inf else f"this ends in {seconds:g} s"
            doctor.say("watch", f"work each control in turn; {ending}")
            for most in doctor.moments(seconds):
                time.sleep(most)


def _work_each_control(doctor: DoctorContext, teller: _Teller) -> None:
    """Stand in for the maker's hand, as an emulated part has no other."""
    wired = worked_by(doctor.plan, teller.part)
    with closing(Input(doctor, teller.part, teller.changed)) as part:
        for control in (name for name in (*AXES, *BUTTONS) if name in wired):
            for value in (AXIS_MAX if control in AXES else 1, AT_REST[control]):
                part.move({control: value})
                arrived = partial(part.reads, control, value)
                if not doctor.hold(part, None, GESTURE_SECONDS, arrived):
                    doctor.fault(teller.part, f"{control} never reads {value}")
