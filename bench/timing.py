"""How soon a graph starts, recovers and stops."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from duocade_bus import topics
from duocade_bus.testing import Player
from latency import PROBE
from support.executables import Executables
from support.processes import Process
from support.xvfb import Xvfb
from table import Row, spread

RUNS = 3


def _start_and_stop(folder: Path, stop: Callable[[Process], None]) -> tuple[float, float]:
    with Player() as player:
        began = time.monotonic()
        process = Process(*PROBE, folder, "duocade", "play", "bow_and_arrow")
        try:
            player.wait_until(lambda: player.state.tick)
            interrupted = time.monotonic()
            stop(process)
            process.ends_cleanly()
            stopping = time.monotonic() - interrupted
        finally:
            process.end()
    log = json.loads((folder / f"{process.pid}.json").read_text())
    drawn = {entry[2] for entry in log if entry[0] == "draw"}
    return next(e[1] for e in log if e[0] == "flip" and e[2] in drawn) - began, stopping


def _recovery(folder: Path) -> list[float]:
    """Time the nodes of a panel and of the MP3 module back to work, as launch restarts them."""
    arguments = {"game": "bow_and_arrow", "profile": "emulated", "headless": True, "bots": 1}
    times = []
    with Player() as player, Executables(folder, "hardware", arguments) as graph:
        graph.start()
        for name, topic in (("matrix", topics.MATRIX), ("mp3", topics.TRACK)):
            decoded = player.record(topics.emulated(topic))

            def at_work(decoded: list = decoded) -> bool:
                return any(any(e) if isinstance(e, bytes) else e.sound for e in decoded)

            player.wait_until(at_work)
            killed = time.monotonic()
            graph.running[name].kill()
            time.sleep(0.2)  # launch's respawn delay
            decoded.clear()
            graph.start(name)
            player.wait_until(at_work)
            times.append(time.monotonic() - killed)
    return times


def rows(desktop: Xvfb) -> Iterator[Row]:
    def close_window(_: Process) -> None:
        desktop.focus()
        desktop.close_window()

    with tempfile.TemporaryDirectory() as folder:
        runs = (_start_and_stop(Path(folder), Process.interrupt) for _ in range(RUNS))
        starts, stops = zip(*runs, strict=True)
        yield Row("start to first frame, s", median(starts), ("<=", 2), spread(starts))
        yield Row("Ctrl-C to exit, s", max(stops), ("<=", 2), spread(stops))
        _, closing = _start_and_stop(Path(folder), close_window)
        yield Row("closing the window to exit, s", closing, ("<=", 2))
        times = _recovery(Path(folder))
        yield Row("a killed node back at work, s", max(times), ("<=", 3), spread(times))
