"""How fast matches go with no graph and no clock."""

import json
import random
import time
from collections.abc import Iterator
from statistics import median

from ale_py import ALEInterface, LoggerMode, roms

from duocade_engine.match import registry
from duocade_kit import TICKS_PER_SECOND, Bots, Match, Start
from support.command import command
from table import Row, ratio_row, spread

TICKS = 3000


def _times_real_time(game: str, seats: int, seed: int) -> float:
    bots = [f"--bot={seat}" for seat in range(1, seats + 1)]
    began = time.perf_counter()
    ticks = json.loads(command("run", game, "--seed", seed, "--json", *bots).out)["ticks"]
    return ticks / TICKS_PER_SECOND / (time.perf_counter() - began)


def _our_invaders(seed: int, *, drawing: bool) -> float:
    game = registry.find("space_invaders")
    match = Match(game, Start.of(game, seed, {"lives": "9"}, ["1"]))
    bots, began = Bots(match), time.perf_counter()
    while match.ticks < TICKS and not match.ending:
        match.step(bots.events())
        if drawing:
            match.draw()
    return match.ticks / (time.perf_counter() - began)


def _atari_invaders(atari: ALEInterface, seed: int, *, drawing: bool) -> float:
    dice, actions = random.Random(seed), atari.getMinimalActionSet()
    began = time.perf_counter()
    for _ in range(TICKS):
        atari.act(dice.choice(actions))
        if drawing:
            atari.getScreenRGB()
        if atari.game_over():
            atari.reset_game()
    return TICKS / (time.perf_counter() - began)


def rows() -> Iterator[Row]:
    for game in registry.all_games():
        speeds = [_times_real_time(game.name, game.seats, seed) for seed in range(5)]
        yield Row(f"run {game.name}, times real time", median(speeds), (">=", 100), spread(speeds))

    ALEInterface.setLoggerMode(LoggerMode.Error)
    atari = ALEInterface()
    atari.loadROM(roms.get_rom_path("space_invaders"))
    for drawing in (False, True):
        pairs = [
            (_our_invaders(seed, drawing=drawing), _atari_invaders(atari, seed, drawing=drawing))
            for seed in range(3)
        ]
        name = f"Space Invaders to ale-py's, {'with' if drawing else 'without'} drawing"
        yield ratio_row(name, pairs, None, "{:.0f} ticks a second to {:.0f}")
