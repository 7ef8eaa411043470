"""The page on loopback: how soon a touch is answered, and what watchers cost."""

import asyncio
import json
import math
import random
import tempfile
import threading
import time
import zlib
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median

import aiohttp
from Xlib import X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

import latency
import weight
from duocade_bus import topics
from duocade_bus.testing import Player
from duocade_kit import TICKS_PER_SECOND
from support.browser import SIDEWAYS, Phone, chromium, urls_of
from support.processes import DUOCADE, Process, wait_until
from support.web import Relay, Seen
from support.xvfb import Xvfb
from table import Row

GAME, TOUCHES = "bow_and_arrow", 64
ON_THE_PAGE = (420, 300)  # of the screen
CROWD, TRAFFIC_SECONDS = 30, 6
# A touch has the time at which the browser took it, and a picture that at which the page did.
STOPWATCH = """
    window.touches = [];
    window.pictures = [];
    addEventListener("pointerdown", ({ target, pointerType, timeStamp, x, y }) => {
        if (target.closest("#displays")) window.place = [x, y];
        if (pointerType === "touch" && target.closest(".push")) touches.push(timeStamp);
    }, { capture: true });
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => {
                if (typeof data !== "string") pictures.push([performance.now(), data]);
            });
        }
    };
"""
PICTURES = "pictures.map(([at, data]) => [at, [...new Uint8Array(data)].join()])"


def _serve(stack: ExitStack, *command: object) -> Process:
    process = Process(*command, "--headless", "--web=0")
    stack.callback(process.end)
    return process


def _touch(phone: Phone, desktop: Xvfb) -> None:
    """Start the game, and tap fire at evenly spread phases of the frame.

    Like the plain loop's keys, the taps begin at the X server, and Chromium makes touches of them.
    `phone.down` would not do: DevTools stamps that touch, and then holds it until the next frame.
    """
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
    with closing(Display(desktop.env["DISPLAY"])) as display:

        def tap(x: float, y: float) -> None:
            fake_input(display, X.MotionNotify, x=round(x), y=round(y))
            for kind in (X.ButtonPress, X.ButtonRelease):
                fake_input(display, kind, 1)
                display.flush()
                time.sleep(0.02)

        # A first tap shows where the page lies on the screen.
        x, y = phone.until(lambda: tap(*ON_THE_PAGE) or phone.page.evaluate("window.place"))
        left, top = ON_THE_PAGE[0] - x, ON_THE_PAGE[1] - y
        start, fire = phone.place("start"), phone.place("shoot")
        began, taps = time.monotonic(), count()
        for number in range(TOUCHES):
            for x, y in (start, fire) if number % 8 == 0 else (fire,):
                frames = next(taps) * (latency.FRAMES_APART + 1)
                time.sleep(max(began + frames / TICKS_PER_SECOND - time.monotonic(), 0))
                tap(left + x, top + y)
    time.sleep(0.1)


def _delays(touches: list[float], pictures: list, folder: Path) -> list[float]:
    """Match each touch with the first picture to reach the page that was drawn after it was taken.

    A frame that is like the one before is not sent, so such a touch has no answer to time.
    """
    log, seen, arrivals = defaultdict(list), Seen(), []
    for kind, *entry in json.loads(next(folder.glob("*.json")).read_text()):
        log[kind].append(entry)
    for at, data in pictures:
        seen.take(bytes(map(int, data.split(","))))
        arrivals.append((at, zlib.crc32(seen.pictures[0])))
    assert len(log["press"]) == len(touches), f"{len(log['press'])} of {len(touches)} arrived"
    delays = []
    for touched, (taken, phase, _) in zip(touches, log["press"], strict=True):
        first = bisect(log["draw"], [taken])
        before, *after = (mark for _, mark in log["draw"][first - 1 : first + 30])
        if phase == "playing" and after[0] != before:
            answers = (at for at, mark in arrivals if at > touched and mark in {*after} - {before})
            delays.append(next(answers, math.inf) - touched)
    return delays


def _touch_to_frame(browser, desktop: Xvfb) -> list[float]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        options = (f"--set={each}" for each in latency.GAMES[GAME])
        cabinet = _serve(
            stack, *latency.PROBE, folder, "duocade", "play", GAME, "--seed=1", *options
        )
        phone = Phone(browser, urls_of(cabinet)[0], size=SIDEWAYS, script=STOPWATCH).sit(1, "Ann")
        _touch(phone, desktop)
        touches, pictures = phone.page.evaluate(f"[touches, {PICTURES}]")
        phone.close()
        cabinet.interrupt()
        return _delays(touches, pictures, folder)


@contextmanager
def _watchers(urls: list[str]) -> Iterator[Counter[int]]:
    """Open a socket to each URL that answers pings as the page does. Count each one's pictures."""
    pictures, leaving = Counter[int](), threading.Event()

    async def watch(session: aiohttp.ClientSession, number: int, url: str) -> None:
        async with session.ws_connect(url + "socket") as connection:
            async for message in connection:
                if leaving.is_set():
                    break
                if isinstance(message.data, bytes):
                    pictures[number] += 1
                elif json.loads(message.data)["kind"] == "ping":
                    await connection.send_json({"kind": "pong", "time": time.monotonic() * 1000})

    async def watch_all() -> None:
        async with aiohttp.ClientSession() as session:
            await asyncio.gather(*(watch(session, *each) for each in enumerate(urls)))

    thread = threading.Thread(target=asyncio.run, args=[watch_all()])
    thread.start()
    try:
        wait_until(lambda: len(pictures) == len(urls))
        yield pictures
    finally:
        leaving.set()
        thread.join()


def _tick_and_time(namespace: str) -> tuple[int, float]:
    """Look in only briefly, since a reader in another process adds to a cabinet's load."""
    with Player(namespace) as player:
        arrivals = []
        player.wait_for(phase="playing")
        player.node.listen(topics.JOURNAL, lambda e: arrivals.append((e.tick, time.monotonic())))
        # What was latched comes all at once.
        player.wait_until(lambda: arrivals and arrivals[-1][1] - arrivals[0][1] > 0.2)
        return arrivals[-1]


def _traffic(browser, url: str) -> Row:
    with Relay(url) as relay:
        phone = Phone(browser, relay.url)
        phone.page.get_by_role("button", name="Sound").tap()
        with phone.page.expect_response("**/sounds/*/*"):
            pass
        time.sleep(1)  # the game's effects are fetched once, and the music some seconds ahead
        before = relay.carried
        time.sleep(TRAFFIC_SECONDS)
        rate = (relay.carried - before) / TRAFFIC_SECONDS / 1000
        phone.close()
    return Row("web: a watcher's traffic with sound, KB a second", rate, ("<=", 50), "both ways")


def _watching(browser) -> Iterator[Row]:
    with ExitStack() as stack:
        one, crowded = (
            _serve(stack, DUOCADE, "play", *weight.MATCH, "--namespace", name)
            for name in ("one", "crowded")
        )
        url = urls_of(one)[0]
        with _watchers([url, *[urls_of(crowded)[0]] * CROWD]) as pictures:
            first, began = _tick_and_time("crowded")
            pictures.clear()
            loads = weight._loads(one=[one], crowded=[crowded])
            alone, *crowd = (pictures[number] for number in range(1 + CROWD))
            last, ended = _tick_and_time("crowded")
        name = f"web: {CROWD} watchers"
        yield Row(f"{name}, ticks a second", (last - first) / (ended - began), (">=", 59.9))
        yield weight._ratio(f"{name} to one, processor", loads["crowded"], loads["one"], 3)
        yield Row(
            f"{name} to one, frames each", min(crowd) / alone, None, f"{min(crowd)} to {alone}"
        )
        crowded.interrupt()
        yield _traffic(browser, url)


def rows(desktop: Xvfb) -> Iterator[Row]:
    plain = latency.measure("plain", GAME, desktop, random.Random(1), latency.PRESSES)[0]
    with chromium(desktop) as browser:
        touched = _touch_to_frame(browser, desktop)
        yield latency.ratio("web: touch to frame, to press to flip, p50", touched, median(plain), 1)
        yield from _watching(browser)
