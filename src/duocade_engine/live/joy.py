"""From a gamepad's `Joy` arrays to the cabinet's controls. The defaults suit an Xbox pad."""

from collections.abc import Callable

from duocade_engine.messages.inputs import Pad
from duocade_kit import AXIS_CENTRE, AXIS_MAX, BUTTONS, PANELS, Duration, Number, Option

_DEAD_ZONE = AXIS_MAX // 16  # counts either side of centre in which the stick leaves the dial be
_PANELS = [f"p{seat}_{panel}" for seat in (1, 2) for panel in PANELS]
_BUTTON_INDEX = {
    "p1_a": 0, "p1_b": 1, "p2_a": 2, "p2_b": 3, "pause": 4, "menu": 6, "start": 7, "reset": 8,
} | {panel: index for index, panel in enumerate(_PANELS, 11)}  # fmt: skip


def _index(array: str, control: str, default: int) -> Number:
    about = f"the index in Joy.{array} that works {control}, or -1"
    return Number(f"{array}.{control}", default, about, low=-1, high=255)


BUTTON_INDEX = {button: _index("buttons", button, _BUTTON_INDEX[button]) for button in BUTTONS}
AXIS_INDEX = {
    axis: _index("axes", axis, index)
    for axis, index in (("stick_x", 0), ("stick_y", 1), ("dial", 3))
}
DIAL_SWEEP = Duration(
    "dial_sweep",
    1200,
    "the time in which a full push of the stick turns the dial from end to end; 0 for never",
    low=0,
    high=10_000,
)


def turn_dial(axes: dict[str, int], elapsed_us: int, sweep_ms: int) -> dict[str, int]:
    """Give the axes after that long. A full push goes from end to end in `sweep_ms`."""
    push = axes.get("stick_x", AXIS_CENTRE) - AXIS_CENTRE
    if not sweep_ms or abs(push) <= _DEAD_ZONE:
        return axes
    change = round(2 * push * elapsed_us / (sweep_ms * 1000))
    return axes | {"dial": min(max(axes.get("dial", AXIS_CENTRE) + change, 0), AXIS_MAX)}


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
