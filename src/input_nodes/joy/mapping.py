"""From a gamepad's arrays to the cabinet's controls."""

from collections.abc import Callable

from duocade_bus.messages.inputs import Pad
from duocade_kit import AXIS_CENTRE, AXIS_MAX, Option
from input_nodes.joy.parameters import AXIS_INDEX, BUTTON_INDEX, DIAL_SWEEP
from input_nodes.stick_dial import turn_dial


def _counts(axis: float) -> int:
    return min(max(round(AXIS_CENTRE * (1 + axis)), 0), AXIS_MAX)


class PadMapping:
    """A pad's state as controls. An index that the pad lacks is simply at rest."""

    def __init__(self, setting: Callable[[Option[int]], int] = lambda each: each.default) -> None:
        self._buttons = {name: setting(option) for name, option in BUTTON_INDEX.items()}
        self._axes = {name: setting(option) for name, option in AXIS_INDEX.items()}
        self._sweep_ms = setting(DIAL_SWEEP)
        self._dial_axis = AXIS_CENTRE
        self.buttons: dict[str, int] = {}
        self.axes: dict[str, int] = {}

    def read(self, pad: Pad) -> None:
        self.buttons = {
            name: 1
            for name, index in self._buttons.items()
            if 0 <= index < len(pad.buttons) and pad.buttons[index]
        }
        # ROS has left as positive, and the cabinet right.
        found = {
            name: _counts(pad.axes[index] * (1 if name == "stick_y" else -1))
            for name, index in self._axes.items()
            if 0 <= index < len(pad.axes)
        }
        # The dial's own axis counts only as it moves, or it would undo every turn by the stick.
        dial = found.pop("dial", self._dial_axis)
        if dial != self._dial_axis:
            self._dial_axis = self.axes["dial"] = dial
        self.axes = found | ({"dial": self.axes["dial"]} if "dial" in self.axes else {})

    def turn(self, elapsed_us: int) -> None:
        """Let the stick turn the dial for that long."""
        self.axes = turn_dial(self.axes, elapsed_us, self._sweep_ms)
