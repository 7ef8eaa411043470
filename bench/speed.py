"""How fast `duocade run` goes, with bots."""

import contextlib
import io
import json
import time
from collections.abc import Iterator
from statistics import median

from table import Row, spread

from duocade_app.cli import main
from duocade_kit import TICKS_PER_SECOND
from game_nodes import catalogue


def _times_real_time(game: str, seats: int, seed: int) -> float:
    bots = [word for seat in range(1, seats + 1) for word in ("--bot", str(seat))]
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        main(["run", game, "--seed", str(seed), "--json", *bots])
    ticks: int = json.loads(printed.getvalue())["ticks"]
    return ticks / TICKS_PER_SECOND / (time.perf_counter() - began)


def rows() -> Iterator[Row]:
    for game in catalogue.all_games():
        speeds = [_times_real_time(game.name, game.seats, seed) for seed in range(5)]
        yield Row(f"run {game.name}, times real time", median(speeds), (">=", 100), spread(speeds))
