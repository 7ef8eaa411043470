"""`duocade scores` and the page's list, with 100,000 scores beside 100."""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch
from urllib.request import urlopen

import psutil

from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import TICKS_PER_SECOND
from latency import PROBE
from long_use import SCORES, made_up_scores
from support.browser import urls_of
from support.processes import DUOCADE, Process
from support.xvfb import Xvfb
from table import Row, ratio_row
from weight import cpu_ns

FEW, RUNS = 100, 5
BETWEEN_SECONDS = 1.1  # so that the page's list is no longer fresh


def _command_seconds(home: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"XDG_DATA_HOME": str(home)}
    subprocess.run([DUOCADE, "scores"], env=environment, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _page(home: Path) -> tuple[list[float], float, float]:
    """Return the processor's s for each list, the peak memory in MB, and the slowest tick in s.

    Every game gets a new score before each list, so that none is served from memory.
    """
    with ExitStack() as stack:
        words = ("play", "--headless", "--web=0", "--namespace", home.name)
        process = Process(*PROBE, home, "ticks", *words, env={"XDG_DATA_HOME": str(home)})
        stack.callback(process.end)
        address, store = urls_of(process)[0], ScoreStore(home / "duocade" / "scores.sqlite3")
        seconds, peak = [], 0
        for run in range(RUNS):
            store.add(made_up_scores(25, first=2 * SCORES + 25 * run))
            time.sleep(BETWEEN_SECONDS)
            before = cpu_ns(process)
            with urlopen(address + "scores.json") as answer:
                assert json.load(answer)
            seconds.append((cpu_ns(process) - before) / 1e9)
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        process.interrupt()
    ticks = json.loads((home / f"{process.pid}.json").read_text())
    return seconds, peak / 1e6, max(took for _, took, *_ in ticks)


def _ratio(name: str, many: list[float], few: list[float]) -> Row:
    pairs = zip(many, few, strict=True)
    return ratio_row(f"100,000 scores to 100, {name}", pairs, ("<=", 1.5), "{:.3f} s to {:.3f}")


def rows(desktop: Xvfb) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        homes = {Path(folder, "many"): SCORES, Path(folder, "few"): FEW}
        for home, count in homes.items():
            with patch.dict(os.environ, XDG_DATA_HOME=str(home)):
                ScoreStore().add(made_up_scores(count))
        runs = [[_command_seconds(home) for home in homes] for _ in range(RUNS)]
        yield _ratio("`duocade scores`, processor", *zip(*runs, strict=True))
        (many, many_mb, slowest), (few, few_mb, usual) = map(_page, homes)
        yield _ratio("the page's list, processor", many, few)
        detail = f"{many_mb:.0f} MB to {few_mb:.0f}"
        yield Row(
            "100,000 scores to 100, the page's list, MB more", many_mb - few_mb, ("<=", 20), detail
        )
        detail = f"{1000 * slowest:.1f} ms, and {1000 * usual:.1f} with 100 scores"
        yield Row(
            "the slowest tick meanwhile, frames", slowest * TICKS_PER_SECOND, ("<=", 1), detail
        )
