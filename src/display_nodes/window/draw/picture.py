"""A frame as the real parts would show it, for screenshots and films. It needs no display."""

from collections.abc import Hashable

from pygame import Rect, Surface

from display_nodes.window.draw.displays_view import DisplaysView, shape_of
from display_nodes.window.draw.sketch import blank
from display_nodes.window.draw.theme import CABINET
from duocade_kit import Frame

SIDE, MARGIN = 552, 8

# The last picture is kept, because the next frame of a film differs little from it.
_easel: dict[Hashable, tuple[DisplaysView, Surface]] = {}


def picture(frame: Frame, scale: int = 1) -> Surface:
    """Draw a frame's displays. All frames with the same displays come out the same size."""
    key = shape_of(frame), scale
    if key not in _easel:
        _easel.clear()
        _easel[key] = _set_up(frame, scale)
    stage, view = _easel[key]
    stage.show(frame)
    return view.copy()


def _set_up(frame: Frame, scale: int) -> tuple[DisplaysView, Surface]:
    margin, width = MARGIN * scale, SIDE * scale
    height = width * (1 if len(frame.displays) < 2 else 3)
    area = Rect(margin, margin, width, height)
    surface = blank(area.inflate(2 * margin, 2 * margin).size, CABINET)
    stage = DisplaysView(surface, area, frame, strengths=False)
    first, *others = [panel.rect for panel in stage.displays.values()] or [area]
    return stage, surface.subsurface(first.unionall(others).inflate(2 * margin, 2 * margin))
