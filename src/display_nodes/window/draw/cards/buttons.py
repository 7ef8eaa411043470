"""Arcade buttons: each seat's, and the cabinet's own four."""

from collections.abc import Mapping
from functools import partial

from display_nodes.window.draw.cards.card import WIDTH, Card, Part, describe, sentence
from display_nodes.window.draw.keycaps import draw_keycaps, keycaps_width
from display_nodes.window.draw.sketch import Box, Sketch
from display_nodes.window.draw.theme import (
    AMBER,
    BLACK,
    BLUE,
    EDGE,
    FAINT,
    GREEN,
    INK,
    RED,
    WELL,
    WHITE,
    Colour,
    mix,
)
from display_nodes.window.input.key_bindings import Bindings
from duocade_kit.controls import SYSTEM_BUTTONS

ROW = 68
SEAT_COLOURS = {1: BLUE, 2: RED}
_NAMED_COLOURS = {"green": GREEN, "red": RED, "blue": BLUE, "yellow": AMBER}


def seat_card(seat: int, captions: Mapping[str, str], bindings: Bindings, *, named: bool) -> Card:
    """Draw a seat's `a` and `b`. A button takes the colour that its caption names, if any."""
    parts = []
    for row, (button, caption) in enumerate(captions.items()):
        colours = [_NAMED_COLOURS[w] for w in caption.casefold().split() if w in _NAMED_COLOURS]
        colour = colours[0] if colours else SEAT_COLOURS[seat]
        letter = button[-1].upper() if len(captions) > 1 else ""
        parts.append(_button((24, 6 + row * ROW, ROW, ROW), button, colour, letter))

    def label(sketch: Sketch) -> None:
        for row, (button, caption) in enumerate(captions.items()):
            describe(sketch, (120, 6 + (row + 0.5) * ROW), caption, bindings.legends(button))
        if named:
            sketch.write((9, 14), f"P{seat}", 18, FAINT)

    return Card(len(parts) * ROW + 12, parts, label)


def system_card(bindings: Bindings) -> Card:
    middles = {button: WIDTH / 2 + (n - 1.5) * 70 for n, button in enumerate(SYSTEM_BUTTONS)}

    def label(sketch: Sketch) -> None:
        for button, x in middles.items():
            sketch.write((x, 53), sentence(button), 18, INK, "center")
            legends = bindings.first(button)
            width = keycaps_width(sketch, legends) - 4
            draw_keycaps(sketch, (x - width / 2, 75), legends, room=70)

    parts = [
        _button((x - 20, 5, 40, 40), button, AMBER if button == "start" else FAINT)
        for button, x in middles.items()
    ]
    return Card(94, parts, label)


def _button(box: Box, control: str, colour: Colour, letter: str = "") -> Part:
    return Part(box, control, lambda scene: scene.value(control), partial(_paint, colour, letter))


def _paint(colour: Colour, letter: str, sketch: Sketch, down: int) -> None:
    half = sketch.width / 2
    middle = half, half
    sketch.disc(middle, half * 0.78, WELL)
    sketch.disc(middle, half * 0.72, mix(colour, BLACK, 0.3) if down else mix(EDGE, colour, 0.15))
    sketch.disc(middle, half * 0.6, mix(colour, BLACK, 0.75))
    if down:
        sketch.disc(middle, half * 0.55, mix(colour, WHITE, 0.15))
        sketch.glow(middle, half, mix(colour, WHITE, 0.35))
    else:
        sketch.disc((half, half * 0.96), half * 0.55, mix(colour, BLACK, 0.42))
        sketch.glow((half * 0.84, half * 0.76), half * 0.34, (64, 64, 64))
    sketch.write(middle, letter, 26, BLACK if down else INK, "center")
