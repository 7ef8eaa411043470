"""From a gamepad's arrays to the cabinet's controls."""

from collections.abc import Callable

from duocade_bus.messages.inputs import Pad
from duocade_kit import AXIS_CENTRE, AXIS_MAX, Option
from input_nodes.joy.parameters import AXIS_INDEX, BUTTON_INDEX, DIAL_SWEEP

_DEAD_ZONE = AXIS_MAX // 16  # counts either side of centre in which the stick leaves the dial be


def _counts(axis: float) -> int:
    return min(max(round(AXIS_CENTRE * (1 + axis)), 0), AXIS_MAX)


class PadMapping:
    """A pad's state as controls. An index that the pad lacks is simply at rest."""

    def __init__(self, setting: Callable[[Option[int]], int] = lambda each: each.default) -> None:
        self._buttons = {name: setting(option) for name, option in BUTTON_INDEX.items()}
        self._axes = {name: setting(option) for name, option in AXIS_INDEX.items()}
        self._sweep_us = setting(DIAL_SWEEP) * 1000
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

    @property
    def turning(self) -> int:
        """Give how far the stick is pushed, in counts, if that turns the dial."""
        push = self.axes.get("stick_x", AXIS_CENTRE) - AXIS_CENTRE
        return push if self._sweep_us and abs(push) > _DEAD_ZONE else 0

    def turn(self, elapsed_us: int) -> None:
        """Let the stick turn the dial for that long."""
        if self.turning:
            change = round(2 * self.turning * elapsed_us / self._sweep_us)
            self.axes["dial"] = min(max(self.axes.get("dial", AXIS_CENTRE) + change, 0), AXIS_MAX)
