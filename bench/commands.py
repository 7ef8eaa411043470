"""Whole commands on bags: a GIF beside `verify`, and 1,000 bags on two cores beside one."""

import os
import resource
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from support.command import command
from support.processes import DUOCADE
from support.xvfb import Xvfb
from table import Row, ratio_row

BAGS, SEEDS, GIF_RUNS = 1000, 10, 2
CORE_COUNTS = (2, 1, 2, 1, 2)  # each run on one core is paired with both of its neighbours
INVADERS = ("space_invaders", "--bot=1", "--seed=2", "--set=lives=9", "--seconds=180")
COLORS = ("colors", "--bot=1=random", "--bot=2=tit_for_tat", "--set=rounds=4")


def seconds_for(*words: object, cores: Sequence[int] = ()) -> tuple[float, float]:
    """Run `duocade`, on only those cores if any are given. Return its wall and processor time."""
    before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    pinned = ["taskset", "-c", ",".join(map(str, cores))] if cores else []
    subprocess.run([*pinned, DUOCADE, *map(str, words)], check=True, capture_output=True)
    return time.monotonic() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _gif(folder: Path) -> Row:
    played = command("run", *INVADERS, "--record", bag := folder / "invaders")
    assert "180.0 s" in played.out
    gifs, verifies = [], []
    for _ in range(GIF_RUNS):
        verifies.append(seconds_for("verify", bag)[1])
        gifs.append(seconds_for("export", bag, folder / "film.gif")[1])
    name, pairs = "a GIF of three minutes, to `verify`, processor", zip(gifs, verifies, strict=True)
    return ratio_row(name, pairs, ("<=", 6), "{:.2f} s to {:.2f}")


def _two_cores(name: str, *words: object) -> Row:
    cores = sorted(os.sched_getaffinity(0))
    seconds = [seconds_for(*words, cores=cores[:count])[0] for count in CORE_COUNTS]
    ones, twos = seconds[1::2], seconds[::2]
    pairs = (*zip(ones, twos[:-1], strict=True), *zip(ones, twos[1:], strict=True))
    name = f"`{name}` of 1,000 bags, two cores to one, speed"
    return ratio_row(name, pairs, (">=", 1.7), "{:.1f} s on one, {:.1f} on two")


def rows(desktop: Xvfb) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder, bags = Path(name), Path(name, "bags")
        yield _gif(folder)
        for seed in range(SEEDS):
            command("run", *COLORS, "--seed", seed, "--record", bags / str(seed))
        for number in range(SEEDS, BAGS):
            shutil.copytree(bags / str(number % SEEDS), bags / str(number))
        yield _two_cores("verify", "verify", bags)
        yield _two_cores("export --rounds", "export", "--rounds", folder / "rounds.csv", bags)
