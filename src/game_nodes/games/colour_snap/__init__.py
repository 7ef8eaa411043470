"""Colour Snap, on one RGB lamp and a button each."""

from dataclasses import replace
from functools import partial

from duocade_kit import Game

from . import options, sounds
from .bot import FAIR, SHARP, Snapper
from .matrix_view import draw as draw_on_matrix
from .observation import TRAINING
from .rules import ColourSnap
from .view import draw

_VERSION_1: Game[ColourSnap] = Game(
    name="colour_snap",
    title="Colour Snap",
    about="Be the first to call when the lamp shows the same colour twice",
    seats=2,
    rules=partial(ColourSnap, stick=False),
    options=options.ALL,
    presets={"arcade": options.ARCADE},
    controls={"p1_a": "blue snap", "p2_a": "red snap", "start": "confirm", "text": "name"},
    draw=draw,
    displays=("colour_lamp", "text"),
    without={"text": {"names": "Blue,Red", "level": "1"}},
    matrix_view=draw_on_matrix,
    sounds=sounds.ALL,
    training=TRAINING,
    bots={"fair": partial(Snapper, FAIR), "sharp": partial(Snapper, SHARP)},
)

# A stick, which no cabinet needs, picks letters and levels. In a bag of version 1 it picks nothing.
GAME = replace(
    _VERSION_1,
    version=2,
    rules=ColourSnap,
    older=[_VERSION_1],
)
