"""Colour Snap, on one RGB lamp and a button each."""

from functools import partial

from duocade_kit import Game

from . import options, sounds
from .bot import FAIR, SHARP, Snapper
from .matrix_view import draw as draw_on_matrix
from .rules import ColourSnap
from .view import draw

GAME: Game[ColourSnap] = Game(
    name="colour_snap",
    title="Colour Snap",
    about="Be the first to call when the lamp shows the same colour twice",
    seats=2,
    rules=ColourSnap,
    options=options.ALL,
    presets={"arcade": {"view": "matrix"}},
    controls={"p1_a": "blue snap", "p2_a": "red snap", "start": "confirm", "text": "name"},
    draw=draw,
    displays=("colour_lamp", "text"),
    without={"text": {"names": "Blue,Red", "level": "1"}},
    matrix_view=draw_on_matrix,
    sounds=sounds.ALL,
    bots={"fair": partial(Snapper, FAIR), "sharp": partial(Snapper, SHARP)},
)
