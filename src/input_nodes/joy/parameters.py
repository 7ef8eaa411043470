"""Which of a pad's buttons and axes work which control. The defaults suit an Xbox pad."""

from duocade_kit import BUTTONS, PANELS, Duration, Number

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

PARAMETERS = (*BUTTON_INDEX.values(), *AXIS_INDEX.values(), DIAL_SWEEP)
