"""From a key going down at the X server to the flip that shows it, and to the mixer."""

import json
import random
import sys
import tempfile
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from audio_nodes.speaker.parameters import BUFFER
from audio_nodes.synth import RATE
from display_nodes.window.parameters import SIZE
from duocade_bus.testing import Player
from duocade_kit import TICKS_PER_SECOND
from input_nodes.links.xbee.emulator.air import AirFaults
from support.executables import Executables
from support.processes import Process
from support.xvfb import Xvfb
from table import Row

# Options that keep a blind player in play for longer.
GAMES = {"bow_and_arrow": ["speed=50"], "space_invaders": ["fire_rate=0", "speed=25"]}
LAYOUTS = ("plain", "one process", "a process a node", "radio")
LINKS = {"radio": "xbee", "serial": "serial"}  # layouts of a process a node, with their links
ROUNDS, PRESSES = 2, 90
# With the golden ratio's fraction, any run of presses fills the frame's phase evenly.
FRAMES_APART = 3 + (3 - 5**0.5) / 2
PROBE = (sys.executable, Path(__file__).with_name("probe.py"))


def _start(layout: str, game: str, folder: Path, stack: ExitStack) -> list[Process]:
    options = GAMES[game]
    if layout in ("plain", "one process"):
        play = ["duocade", "play", game, "--seed=1", *(f"--set={each}" for each in options)]
        process = Process(
            *PROBE, folder, *(["plain", game, *options] if layout == "plain" else play)
        )
        stack.callback(process.end)
        return [process]
    arguments = {"game": game, "seed": 1, "options": " ".join(options)}
    arguments["link"] = LINKS.get(layout, "direct")
    graph = Executables(folder, "sim", arguments, lambda name: [*PROBE, folder, "node", name])
    return list(stack.enter_context(graph).start().running.values())


def _press(desktop: Xvfb, dice: random.Random, presses: int) -> list[float]:
    """Start the game, tap fire at evenly spread phases of the frame, and give the moments."""
    with closing(Display(desktop.env["DISPLAY"])) as display:
        began, first_phase, taps = time.monotonic(), dice.random(), count()

        def tap(key: str) -> float:
            number = next(taps)
            frames = first_phase + number * FRAMES_APART
            code = display.keysym_to_keycode(XK.string_to_keysym(key))
            time.sleep(max(began + frames / TICKS_PER_SECOND - time.monotonic(), 0))
            fake_input(display, X.KeyPress, code)
            moment = time.monotonic()
            display.flush()
            time.sleep(0.02)
            fake_input(display, X.KeyRelease, code)
            display.sync()
            time.sleep(0.005)  # SDL takes a press straight after a release for the key's repeat
            return moment

        moments = []
        for number in range(presses):
            if number % 8 == 0:
                tap("Return")  # begins a match, or another when this one is lost
            moments.append(tap("space"))
        return moments


def _delays(moments: list[float], folder: Path) -> tuple[list[float], list[float]]:
    """Match each press made in play with its flip, and with its sound if it made one."""
    log = defaultdict(list)
    for file in folder.glob("*.json"):
        for kind, *entry in json.loads(file.read_text()):
            log[kind].append(entry)
    assert len(log["press"]) == len(moments), f"{len(log['press'])} of {len(moments)} arrived"
    flips, sounds = [], []
    for pressed, (taken, phase, noises) in zip(moments, log["press"], strict=True):
        if phase == "playing":
            draws = log["draw"][bisect(log["draw"], [taken]) :][:10]
            first_drawn = {mark: at for at, mark in reversed(draws)}
            later = log["flip"][bisect(log["flip"], [taken]) :]
            flips.append(next(at for at, mark in later if first_drawn.get(mark, at) < at) - pressed)
            if noises and log["sound"]:
                sounds.append(log["sound"][bisect(log["sound"], [taken])][0] - pressed)
    return [1000 * delay for delay in flips], [1000 * delay for delay in sounds]


def measure(layout: str, game: str, desktop: Xvfb, dice: random.Random, presses: int):
    """Return the milliseconds from each press to its flip, and to its sound."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        processes = _start(layout, game, folder, stack)
        if layout != "plain":
            with Player() as player:
                player.wait_for(phase="opening")
        desktop.focus()
        time.sleep(0.3)  # for the first match's recording and music to get going
        moments = _press(desktop, dice, presses)
        time.sleep(0.1)
        for process in processes:
            process.terminate()
        for process in processes:
            process.ends_cleanly()
        return _delays(moments, folder)


def _p99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]


def ratio(name: str, ours: list[float], base: float, goal: float, pick=median) -> Row:
    detail = f"{pick(ours):.2f} ms to {base:.2f}; {min(ours):.2f}-{max(ours):.2f} in {len(ours)}"
    return Row(name, pick(ours) / base, ("<=", goal), detail)


def rows(desktop: Xvfb) -> Iterator[Row]:
    dice = random.Random(1)
    for game in GAMES:
        flips, sounds = defaultdict(list), defaultdict(list)
        for layout in LAYOUTS * ROUNDS:
            # The radio has no goal for its p99, and a median needs fewer.
            presses = PRESSES // 2 if layout == "radio" else PRESSES
            flipped, sounded = measure(layout, game, desktop, dice, presses)
            flips[layout] += flipped
            sounds[layout] += sounded
        plain = flips["plain"]
        for layout, p50, p99 in (("one process", 0.33, 0.5), ("a process a node", 0.33, 0.33)):
            name = f"{game}: press to flip, {layout}"
            yield ratio(f"{name}, p50", flips[layout], median(plain), p50)
            yield ratio(f"{name}, p99", flips[layout], _p99(plain), p99, _p99)
        floor = median(flips["a process a node"]) + AirFaults().press_delay_us() / 1000
        yield ratio(f"{game}: press to flip, radio, p50", flips["radio"], floor, 1.25)
        alone = "one process"
        yield ratio(f"{game}: press to mixer, to flip, p50", sounds[alone], median(flips[alone]), 1)
        yield ratio(
            f"{game}: slowest press to mixer, to the loop's p99", sounds[alone], _p99(plain), 1, max
        )
    yield Row(
        "the mixer's buffer, ms", 1000 * BUFFER.default / RATE, None, f"window {SIZE.default}"
    )
