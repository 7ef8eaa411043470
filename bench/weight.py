"""Processor time and memory. The sides of each ratio run at once, each in its own namespace."""

import os
import pickle
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil
from rclpy.serialization import deserialize_message

from duocade_bus import topics
from duocade_bus.ros_types import message_class, profile
from duocade_bus.testing import Player
from duocade_kit import SECOND_US, ticks, time_of
from support.domains import free_domain
from support.processes import DUOCADE, Process
from support.xvfb import Xvfb
from table import Row, ratio_row, spread

# Bow and Arrow changes its picture at most ticks, and this bot plays for over a minute.
MATCH = ("bow_and_arrow", "--bot=1", "--seed=1")
TOPICS = {each.name: each for each in vars(topics).values() if isinstance(each, topics.Topic)}
SLICES, SLICE_SECONDS = 5, 1.5
# The stretch of that match which is measured, and which the bare nodes pass on.
FIRST_TICK, STRETCH_SECONDS = ticks(seconds=7), SLICES * SLICE_SECONDS


def _play(stack: ExitStack, namespace: str, *words: str) -> Process:
    process = Process(DUOCADE, "play", *MATCH, "--namespace", namespace, *words)
    stack.callback(process.end)
    return process


def cpu_ns(process: Process) -> int:
    """Read the scheduler's own count, since the usual one goes in steps of 10 ms."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads)


def _loads(**groups: list[Process]) -> dict[str, list[float]]:
    """Return each group's points of one core, in each of several slices of time."""

    def read() -> tuple[int, dict[str, int]]:
        used = {name: sum(map(cpu_ns, group)) for name, group in groups.items()}
        return time.monotonic_ns(), used

    loads = defaultdict(list)
    for _ in range(SLICES):
        began, before = read()
        time.sleep(SLICE_SECONDS)
        ended, after = read()
        for name in groups:
            loads[name].append(100 * (after[name] - before[name]) / (ended - began))
    return loads


def _mib(*processes: Process) -> float:
    return sum(psutil.Process(each.pid).memory_full_info().pss for each in processes) / 2**20


def _ratio(name: str, ours: list[float], base: list[float], goal: float) -> Row:
    return ratio_row(name, zip(ours, base, strict=True), ("<=", goal), "{:.2f} points to {:.2f}")


def _stretch_begins(player: Player) -> float:
    state = player.wait_for(phase="playing")
    return (state.stamp_us + time_of(FIRST_TICK - state.tick)) / SECOND_US


def _capture(file: Path) -> None:
    """Play the match beforehand. Note who reads what, and every message in the stretch."""
    traffic = defaultdict(list)

    def keep(topic: topics.Topic, data: bytes) -> None:
        message = deserialize_message(data, message_class(topic.type))
        sender = message.source.name if hasattr(message, "source") else "game"
        traffic[sender].append((time.time(), topic.name, data))

    with ExitStack() as stack:
        _play(stack, "rehearsal", "--headless")
        player = stack.enter_context(Player("rehearsal"))
        node, began = player.node, _stretch_begins(player)
        for topic in TOPICS.values():
            kind, qos = message_class(topic.type), profile(topic.qos)
            node.create_subscription(kind, topic.name, partial(keep, topic), qos, raw=True)
        time.sleep(began + STRETCH_SECONDS - time.time())
        readers = defaultdict(list)
        for name in TOPICS:
            for reader in node.get_subscriptions_info_by_topic(node.resolve_topic_name(name)):
                readers[reader.node_name].append(name)
        own = node.get_name()
    del readers[own], traffic[own]
    timed = {
        name: [(at - began, *rest) for at, *rest in sent if at > began]
        for name, sent in traffic.items()
    }
    kinds = {name: (topic.type, topic.qos) for name, topic in TOPICS.items()}
    file.write_bytes(pickle.dumps((STRETCH_SECONDS, dict(readers), timed, kinds)))


def _watch_screens(stack: ExitStack, *namespaces: str) -> Counter[str]:
    """Stand in for a panel's node, so that every frame really leaves its process. Count them."""
    node, frames = stack.enter_context(Player("audience")).node, Counter[str]()

    def count(namespace: str, _: bytes) -> None:
        frames[namespace] += 1

    for namespace in namespaces:
        kind, qos = message_class(topics.MATRIX.type), profile(topics.MATRIX.qos)
        topic = f"/{namespace}/display/matrix"
        node.create_subscription(kind, topic, partial(count, namespace), qos, raw=True)
    return frames


def _one_cabinet() -> Iterator[Row]:
    with ExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "traffic")
        _capture(file)
        playing, paused = (_play(stack, name, "--headless") for name in ("playing", "paused"))
        windowed = _play(stack, "windowed")
        with Player("playing") as player:
            begins = _stretch_begins(player)
        bare = Process(sys.executable, Path(__file__).with_name("bare_nodes.py"), file, str(begins))
        stack.callback(bare.end)
        with Player("paused") as player:
            player.wait_for(phase="playing")
            player.press("pause")
            player.wait_for(paused="player")
        frames = _watch_screens(stack, "playing", "paused", "windowed", "bare")
        time.sleep(begins - time.time())
        frames.clear()
        loads = _loads(playing=[playing], paused=[paused], windowed=[windowed], bare=[bare])
        sent = Row("frames sent meanwhile, to bare nodes", frames["playing"] / frames["bare"])
        for process in (playing, paused, bare):
            assert process.poll() is None, process.err
            process.kill()  # so that the window has its libraries' pages to itself
            process.wait()
        yield _ratio("processor, headless, to bare nodes", loads["playing"], loads["bare"], 1.35)
        yield sent
        yield _ratio("processor, paused, to in play", loads["paused"], loads["playing"], 0.5)
        added = [w - p for w, p in zip(loads["windowed"], loads["playing"], strict=True)]
        yield Row(
            "processor added by window and sound, points", median(added), ("<=", 15), spread(added)
        )
        rss = psutil.Process(windowed.pid).memory_info().rss / 2**20
        yield Row(
            "memory with the window, PSS in MiB", _mib(windowed), ("<=", 150), f"{rss:.0f} resident"
        )


def _cabinets(stack: ExitStack, *counts: int) -> list[list[Process]]:
    """Start groups of cabinets, each in a ROS domain of its own, and wait until they play."""
    groups = {stack.enter_context(free_domain()): count for count in counts}
    started = []
    for domain, count in groups.items():
        with patch.dict(os.environ, ROS_DOMAIN_ID=domain):
            started.append([_play(stack, f"cabinet{n}", "--headless") for n in range(count)])
    for domain, count in groups.items():
        with patch.dict(os.environ, ROS_DOMAIN_ID=domain), Player(f"cabinet{count - 1}") as player:
            player.wait_for(phase="playing", timeout=60)
    time.sleep(1 + sum(counts) / 5)
    return started


def _ten_cabinets() -> Iterator[Row]:
    with ExitStack() as stack:
        one_mib = _mib(*_cabinets(stack, 1)[0])
    with ExitStack() as stack:
        *singles, ten = _cabinets(stack, 1, 1, 1, 10)  # one process alone varies by a tenth
        alone = [process for (process,) in singles]
        loads = _loads(alone=alone, ten=ten)
        for process in alone:
            process.kill()  # so that it shares no pages with the ten
            process.wait()
        ten_mib = _mib(*ten)
    one = [load / len(alone) for load in loads["alone"]]
    yield _ratio("ten cabinets to one, processor", loads["ten"], one, 11)
    sides = f"{ten_mib:.0f} MiB to {one_mib:.0f}"
    yield Row("ten cabinets to one, memory", ten_mib / one_mib, ("<=", 11), sides)


def rows(desktop: Xvfb) -> Iterator[Row]:
    yield from _one_cabinet()
    yield from _ten_cabinets()
