"""A five-panel dance pad."""

from collections.abc import Mapping, Sequence
from functools import partial

from display_nodes.window.draw.cards.card import WIDTH, Card, Part, sentence
from display_nodes.window.draw.keycaps import draw_arrow
from display_nodes.window.draw.sketch import Sketch
from display_nodes.window.draw.theme import (
    AMBER,
    BLACK,
    BLUE,
    FAINT,
    INK,
    RED,
    WELL,
    WHITE,
    Colour,
    mix,
)
from display_nodes.window.input.key_bindings import Bindings

ACROSS, DOWN, MARGIN = 94, 62, 9
# Where each lies from the centre, and its colour on the arcade machine.
_PANELS = {
    "ul": (-1 - 1j, RED),
    "ur": (1 - 1j, RED),
    "c": (0j, AMBER),
    "dl": (-1 + 1j, BLUE),
    "dr": (1 + 1j, BLUE),
}


def pad_card(seat: int, captions: Mapping[str, str], bindings: Bindings) -> Card:
    def part(panel: str, way: complex, colour: Colour) -> Part:
        control = f"p{seat}_{panel}"
        box = MARGIN + (way.real + 1) * ACROSS, MARGIN + (way.imag + 1) * DOWN, ACROSS, DOWN
        paint = partial(_paint, way, colour, bindings.legends(control), captions.get(control, ""))
        return Part(box, control, lambda scene: scene.value(control), paint)

    def label(sketch: Sketch) -> None:
        sketch.write((WIDTH / 2, MARGIN + DOWN / 2), f"PLAYER {seat}", 19, FAINT, "center")

    parts = [part(panel, way, colour) for panel, (way, colour) in _PANELS.items()]
    return Card(3 * DOWN + 2 * MARGIN, parts, label)


def _paint(
    way: complex, colour: Colour, legends: Sequence[str], caption: str, sketch: Sketch, down: int
) -> None:
    rim, view = (WHITE, colour) if down else (mix(colour, BLACK, 0.4), mix(colour, WELL, 0.8))
    sketch.box((1, 1, ACROSS - 2, DOWN - 2), rim, 9)
    sketch.box((3, 3, ACROSS - 6, DOWN - 6), view, 7)
    mark, ink = (WHITE, BLACK) if down else (colour, INK)
    if way:
        draw_arrow(sketch, (ACROSS / 2, 18), way * 8.5, mark)
    else:
        sketch.disc((ACROSS / 2, 18), 8, mark)
    sketch.write((ACROSS / 2, 38), " or ".join(legends[:2]), 20, ink, "center", ACROSS - 12)
    faint = mix(ink, view, 0.3)
    sketch.write((ACROSS / 2, 51.5), sentence(caption), 15, faint, "center", ACROSS - 12)
