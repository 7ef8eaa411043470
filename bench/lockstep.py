"""How fast a node in another process can play in lockstep, at one tick a call."""

import time
from collections.abc import Iterator
from statistics import median

from duocade_bus.testing import Player
from duocade_kit import TICKS_PER_SECOND
from support.processes import DUOCADE, Process
from table import Row, spread

RUNS, TICKS = 3, 1200
GAMES = ("bow_and_arrow", "space_invaders")  # the two largest screens


def rows(desktop: object) -> Iterator[Row]:
    for game in GAMES:
        cabinet = Process(DUOCADE, "play", game, "--lockstep", "--bot=1", "--seed=1", "--headless")
        try:
            with Player() as player:
                player.step(2 * TICKS_PER_SECOND)
                speeds = [_speed(player) for _ in range(RUNS)]
            cabinet.interrupt()
        finally:
            cabinet.end()
        measure = f"lockstep, {game}, times real time"
        yield Row(measure, median(speeds), (">=", 5), spread(speeds))


def _speed(player: Player) -> float:
    began, screens = time.perf_counter(), set()
    for _ in range(TICKS):
        player.step()
        screens.add(hash(player.screen))
    elapsed = time.perf_counter() - began
    assert len(screens) > TICKS / 20, "the picture hardly moved, so this was no match in play"
    return TICKS / TICKS_PER_SECOND / elapsed
