"""What every control's picture has in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from display_nodes.window.draw.keycaps import draw_keycaps
from display_nodes.window.draw.sketch import Box, Point, Sketch
from display_nodes.window.draw.theme import INK
from display_nodes.window.scene import Scene

WIDTH = 300


@dataclass(frozen=True)
class Part:
    """Something that moves or lights up, and can be clicked."""

    box: Box
    control: str  # "stick" stands for both of its axes
    look: Callable[[Scene], int]  # which of its pictures to show
    paint: Callable[[Sketch, int], None]
    bit: int = 0  # of `dip`


@dataclass(frozen=True)
class Card:
    height: int
    parts: Sequence[Part]
    label: Callable[[Sketch], None]  # draws what never changes


def sentence(caption: str) -> str:
    return caption[:1].upper() + caption[1:]


def describe(sketch: Sketch, at: Point, caption: str, legends: Sequence[str]) -> None:
    """Write what a control does, above its keys."""
    x, y = at
    sketch.write((x, y - 13), sentence(caption), 23, INK, room=WIDTH - 12 - x)
    draw_keycaps(sketch, (x, y + 13), legends, room=WIDTH - 12 - x)
