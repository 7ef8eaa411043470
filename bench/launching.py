"""The real `ros2 launch` of a cabinet with its window, beside that of as many bare rclpy nodes."""

import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from duocade_app.graph.launch_arguments import launch_plan
from duocade_app.graph.table import members
from duocade_bus.network import stay_on_loopback
from support.processes import Process, wait_until
from support.xvfb import Xvfb
from table import Row, ratio_row

BARE_LAUNCH = Path(__file__).with_name("bare.launch.py")
RUNS = 3
SETTLE_SECONDS = 0.7  # in which the nodes find each other, and the game begins
# Duocade sets this for its own nodes, so the bare ones get it too.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class Cost(NamedTuple):
    """What a launch took, with all its processes."""

    seconds: float
    processor_seconds: float
    mib: float


def _count_ready(launch: Process) -> int:
    assert launch.poll() is None, launch.out + launch.err
    return len(re.findall(r"\]: ready\b", launch.out))


def _launch(count: int, *words: object) -> Cost:
    began = time.monotonic()
    launch = Process("ros2", "launch", *words, env=ONE_THREAD)
    try:
        wait_until(lambda: _count_ready(launch) == count)
        seconds, parent = time.monotonic() - began, psutil.Process(launch.pid)
        processes = [parent, *parent.children()]
        used = sum(sum(each.cpu_times()[:4]) for each in processes)
        time.sleep(SETTLE_SECONDS)
        return Cost(seconds, used, sum(each.memory_full_info().pss for each in processes) / 2**20)
    finally:
        launch.end()


def _ratio(name: str, ours: tuple, bare: tuple, unit: str, goal: float | None) -> Row:
    name, pairs = f"ros2 launch, {name}, to bare nodes", zip(ours, bare, strict=True)
    return ratio_row(name, pairs, goal and ("<=", goal), f"{{:.3g}} {unit} to {{:.3g}}")


def rows(desktop: Xvfb) -> Iterator[Row]:
    if not shutil.which("ros2"):
        print("SKIPPED: the launch rows need `ros2` on the PATH. Source ROS first", flush=True)
        return
    stay_on_loopback()  # for launch's own node and the bare ones
    count, ours, bare = len(members(launch_plan("sim", {}))), [], []
    for _ in range(RUNS):
        ours.append(_launch(count, "duocade", "sim.launch.py"))
        bare.append(_launch(count, BARE_LAUNCH, f"count:={count}"))
    mine, theirs = (Cost(*zip(*runs, strict=True)) for runs in (ours, bare))
    yield _ratio("time until all are ready", mine.seconds, theirs.seconds, "s", 1.3)
    yield _ratio("processor time", mine.processor_seconds, theirs.processor_seconds, "s", None)
    yield _ratio("memory", mine.mib, theirs.mib, "MiB", 1.25)
