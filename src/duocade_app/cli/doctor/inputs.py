"""Opens each input, real or emulated, and says how it reads at rest."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field

from duocade_app.cli.doctor.context import DoctorContext
from duocade_bus.worker import Device
from duocade_engine.clocks import wall_us
from duocade_kit import AT_REST, AXES, BUTTONS
from input_nodes.adc.driver import open_adc
from input_nodes.adc.emulator import EmulatedAdc
from input_nodes.buttons.driver import open_buttons
from input_nodes.buttons.emulator import EmulatedButtons
from input_nodes.evdev.driver import Listener, open_evdev
from input_nodes.evdev.emulator import EmulatedDevices
from input_nodes.evdev.mapping import STICK

INPUTS = ("adc", "buttons", "evdev")
NEAR = 250  # counts; a stick that rests further from its centre moves things in a game

Values = Mapping[str, int]


@dataclass
class Input:
    """An open part. It calls `changed` with its controls, each time that it reports."""

    doctor: DoctorContext
    part: str
    changed: Callable[[Values], None] = lambda values: None
    values: dict[str, int] = field(default_factory=dict)
    devices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.move: Callable[[Values], None] = lambda values: None  # a hand, on an emulator
        self._device: Device[None] = getattr(self, f"_open_{self.part}")()

    def serve(self, wanted: None = None) -> float | None:
        return self._device.serve(wanted)

    def close(self) -> None:
        self._device.close()

    def reads(self, control: str, value: int) -> bool:
        """Tell whether a control has that value, as nearly as a converter can say."""
        slack = NEAR if control in AXES else 0
        return abs(self.values.get(control, AT_REST[control]) - value) <= slack

    def _open_adc(self) -> Device[None]:
        setting = self.doctor.setting(self.part)
        if not self.doctor.emulated:
            return open_adc(setting, self._axes)
        emulator = EmulatedAdc(setting)
        self.move = emulator.move
        return open_adc(setting, self._axes, emulator.board)

    def _open_buttons(self) -> Device[None]:
        setting = self.doctor.setting(self.part)
        if not self.doctor.emulated:
            return open_buttons(setting, self._buttons)
        emulator = EmulatedButtons(setting)
        self.move = lambda values: emulator.move(values, wall_us())
        return open_buttons(setting, self._buttons, emulator.board)

    def _open_evdev(self) -> Device[None]:
        setting = self.doctor.setting(self.part)
        listener = Listener(self._buttons, self._axes, self._status)
        if not self.doctor.emulated:
            return open_evdev(setting, listener)
        emulator = EmulatedDevices(setting)
        self.move = lambda values: emulator.move(values, wall_us(), "")
        return open_evdev(setting, listener, emulator.sockets)

    def _buttons(self, values: Values, stamp_us: int, text: str = "") -> None:
        self._take(dict.fromkeys(BUTTONS, 0) | dict(values))

    def _axes(self, values: Values, stamp_us: int) -> None:
        self._take(values)

    def _take(self, values: Values) -> None:
        self.values.update(values)
        self.changed(values)

    def _status(self, devices: list[str], problems: list[str]) -> None:
        self.devices, self.problems = devices, problems


def check_input(doctor: DoctorContext, part: str) -> None:
    with closing(Input(doctor, part)) as opened:
        opened.serve()
        values = dict(opened.values)
        leaning = [axis for axis in STICK if not opened.reads(axis, AT_REST[axis])]
    for problem in opened.problems:
        doctor.fault(part, problem)
    pressed = [button for button in BUTTONS if values.get(button)]
    readings = [f"{name} reads {value}" for name, value in values.items() if name not in BUTTONS]
    if opened.devices or not opened.problems:
        found = "; ".join(opened.devices + readings) or "it opens"
        doctor.well(part, f"{found}; to try it, use --watch")
    if pressed:
        remedy = "if nobody is pressing, check active_low, and for a short or a closed contact"
        doctor.note(part, f"pressed now: {', '.join(pressed)}; {remedy}")
    for axis in leaning:
        remedy = "if nobody is holding it, check its wiring and use --calibrate"
        doctor.note(part, f"{axis} is off centre; {remedy}")
