"""Pump It Up: step on five panels in time with the arrows on a 20x4 text LCD."""

from duocade_kit import PANELS, Game
from game_nodes.games.pump_it_up.bot import FairBot, PerfectBot
from game_nodes.games.pump_it_up.matrix.view import draw as draw_on_matrix
from game_nodes.games.pump_it_up.observation import TRAINING
from game_nodes.games.pump_it_up.options import OPTIONS
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.shipped import SHIPPED
from game_nodes.games.pump_it_up.songs.library import Library
from game_nodes.games.pump_it_up.sounds import CUES
from game_nodes.games.pump_it_up.view import draw

_PLACES = ("up-left", "down-left", "centre", "up-right", "down-right")

GAME = Game(
    name="pump_it_up",
    title="Pump It Up",
    about="Step on five panels in time with the tune",
    seats=2,
    rules=PumpItUp,
    options=OPTIONS,
    presets={"arcade": {"judge": "timed", "view": "matrix"}},
    controls={
        f"p{seat}_{panel}": place
        for seat in (1, 2)
        for panel, place in zip(PANELS, _PLACES, strict=True)
    },
    again=("p1_c", "p1_a"),
    decimals=1,
    draw=draw,
    displays=("text",),
    text_size=(20, 4),
    matrix_view=draw_on_matrix,
    sounds=(*(song.sound for song in SHIPPED), *CUES),
    resources=Library,
    training=TRAINING,
    bots={"fair": FairBot, "perfect": PerfectBot},
)
