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

FEW, RUNS, LISTS = 100, 5, 11
BETWEEN_SECONDS = 1.1  # so that the page's list is no longer fresh


def _command_seconds(home: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"XDG_DATA_HOME": str(home)}
    subprocess.run([DUOCADE, "scores"], env=environment, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


class _Page:
    """A cabinet that serves the page."""

    def __init__(self, stack: ExitStack, home: Path) -> None:
        words = ("play", "--headless", "--web=0", "--namespace", home.name)
        self._process = Process(*PROBE, home, "ticks", *words, env={"XDG_DATA_HOME": str(home)})
        stack.callback(self._process.end)
        self._home, self._address, self.peak_mb = home, urls_of(self._process)[0], 0.0

    def list_seconds(self, run: int) -> float:
        """Return a list's processor time. Every game gets a score first, so none is in memory."""
        store = ScoreStore(self._home / "duocade" / "scores.sqlite3")
        store.add({s.game: s for s in made_up_scores(50, first=2 * SCORES + 50 * run)}.values())
        time.sleep(BETWEEN_SECONDS / 2)  # and the other page's turn is the other half
        before = cpu_ns(self._process)
        with urlopen(self._address + "scores.json") as answer:
            assert json.load(answer)
        used = (cpu_ns(self._process) - before) / 1e9
        self.peak_mb = max(self.peak_mb, psutil.Process(self._process.pid).memory_info().rss / 1e6)
        return used

    def slowest_tick(self) -> float:
        """End the cabinet, and return its slowest tick in seconds."""
        self._process.interrupt()
        ticks = json.loads((self._home / f"{self._process.pid}.json").read_text())
        return max(took for _, took, *_ in ticks)


def _ratio(name: str, pairs: list[list[float]]) -> Row:
    return ratio_row(f"100,000 scores to 100, {name}", pairs, ("<=", 1.5), "{:.3f} s to {:.3f}")


def rows(desktop: Xvfb) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        homes = {Path(folder, "many"): SCORES, Path(folder, "few"): FEW}
        for home, count in homes.items():
            with patch.dict(os.environ, XDG_DATA_HOME=str(home)):
                ScoreStore().add(made_up_scores(count))
        runs = [[_command_seconds(home) for home in homes] for _ in range(RUNS)]
        yield _ratio("`duocade scores`, processor", runs)
        pages = [_Page(stack, home) for home in homes]
        lists = [[page.list_seconds(run) for page in pages] for run in range(LISTS)]
        yield _ratio("the page's list, processor", lists)
        many_mb, few_mb = (page.peak_mb for page in pages)
        slowest, usual = (page.slowest_tick() for page in pages)
        detail = f"{many_mb:.0f} MB to {few_mb:.0f}"
        yield Row(
            "100,000 scores to 100, the page's list, MB more", many_mb - few_mb, ("<=", 20), detail
        )
        detail = f"{1000 * slowest:.1f} ms, and {1000 * usual:.1f} with 100 scores"
        yield Row(
            "the slowest tick meanwhile, frames", slowest * TICKS_PER_SECOND, ("<=", 1), detail
        )
