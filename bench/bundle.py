"""A bundle: its size, how soon it shows its first frame, and how soon it answers a key."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import latency
from duocade_app.bundle.document import document
from support.browser import DESKTOP, Phone, chromium
from support.bundles import bundle, fetched_runtime
from support.processes import wait_until
from support.xvfb import Xvfb
from table import Row, ratio_row

GAME, STARTS = "bow_and_arrow", 3
BARE = """
    import { startPython } from "bundle/runtime.js";
    (await startPython()).runPython("import numpy");
    window.pictures = [performance.now()];
"""
# A key has the time at which the browser took it, and a picture that at which the page had it.
STOPWATCH = """
    window.keys = [];
    window.pictures = [];
    addEventListener("keydown", ({ code, timeStamp }) => {
        if (code === "Space") keys.push([timeStamp, pictures.length]);
    }, { capture: true });
    let Timed;
    Object.defineProperty(window, "WebSocket", {
        get: () => Timed,
        set(Local) {
            Timed = class extends Local {
                set onmessage(take) { this.take = take; }
                get onmessage() {
                    return (message) => {
                        this.take(message);
                        if (typeof message.data !== "string") pictures.push(performance.now());
                    };
                }
            };
        },
    });
"""


def _seconds_to_start(url: str) -> float:
    """Open a page in a new browser, so that nothing has been compiled before."""
    with chromium() as browser:
        page = browser.new_context(offline=True).new_page()
        page.add_init_script(STOPWATCH)
        page.goto(url)
        return wait_until(lambda: page.evaluate("pictures[0]"), 120) / 1000


def _key_to_frame(url: str, desktop: Xvfb) -> list[float]:
    with chromium(desktop) as browser:
        phone = Phone(browser, url, size=DESKTOP, touch=False, script=STOPWATCH, offline=True)
        desktop.xdotool("search", "--onlyvisible", "--class", "chromium", "windowfocus", "--sync")
        latency._press(desktop, random.Random(1), latency.PRESSES)
        phone.until(lambda: phone.page.evaluate("pictures.length > keys.at(-1)[1]"))
        keys, pictures = phone.page.evaluate("[keys, pictures]")
        phone.close()
    assert len(keys) == latency.PRESSES, f"{len(keys)} of {latency.PRESSES} arrived"
    return [pictures[following] - pressed for pressed, following in keys]


def rows(desktop: Xvfb) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        arcade, game, bare = (Path(folder, f"{name}.html") for name in ("all", "game", "bare"))
        bundle("all", arcade)
        bundle(GAME, game, *(f"--set={each}" for each in latency.GAMES[GAME]))
        bare.write_text(document("", fetched_runtime().files, "", BARE), "utf-8")
        yield Row("bundle: the arcade's size, MB", arcade.stat().st_size / 1e6, ("<=", 15))

        starts = {page: [] for page in (game, bare, arcade)}
        for page in [*starts] * STARTS:
            starts[page].append(_seconds_to_start(page.as_uri()))
        for name, page in (("a game", game), ("the arcade", arcade)):
            pairs = zip(starts[page], starts[bare], strict=True)
            title = f"bundle: first frame of {name}, to a bare start"
            yield ratio_row(title, pairs, ("<=", 1.5), "{:.2f} s to {:.2f}")

        plain = latency.measure("plain", GAME, desktop, random.Random(1), latency.PRESSES)[0]
        keys = _key_to_frame(game.as_uri(), desktop)
        yield latency.ratio("bundle: key to frame, to press to flip, p50", keys, median(plain), 1)
