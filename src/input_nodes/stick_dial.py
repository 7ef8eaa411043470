"""Where there is no dial, the stick turns it."""

from duocade_kit import AXIS_CENTRE, AXIS_MAX

_DEAD_ZONE = AXIS_MAX // 16  # counts either side of centre in which the stick leaves the dial be


def turn_dial(axes: dict[str, int], elapsed_us: int, sweep_ms: int) -> dict[str, int]:
    """Give the axes after that long. A full push goes from end to end in `sweep_ms`."""
    push = axes.get("stick_x", AXIS_CENTRE) - AXIS_CENTRE
    if not sweep_ms or abs(push) <= _DEAD_ZONE:
        return axes
    change = round(2 * push * elapsed_us / (sweep_ms * 1000))
    return axes | {"dial": min(max(axes.get("dial", AXIS_CENTRE) + change, 0), AXIS_MAX)}
