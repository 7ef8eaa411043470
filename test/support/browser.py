"""Real Chromium, with pages that are worked by touch as a phone's are."""

import base64
import contextlib
import io
import os
import re
import shutil

import numpy as np
import pytest
from PIL import Image

from support.processes import PATIENCE_SECONDS, wait_until

# The first is Chromium with no window of its own, which starts in half the time.
WITH_WINDOWS = ("chromium", "chromium-browser")
_NAMES = ("chromium-headless-shell", *WITH_WINDOWS)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.77.0.1",
]
UPRIGHT, SIDEWAYS, DESKTOP = (390, 760), (844, 360), (1280, 720)
AN_HOUR_AHEAD = """
    const [now, today] = [performance.now.bind(performance), Date.now];
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    performance.now = () => now() + 3600000;
    Date.now = () => today() + 3600000;
    Object.defineProperty(Event.prototype, "timeStamp", {
        get() { return stamp.call(this) + 3600000; },
    });
"""


@contextlib.contextmanager
def chromium(desktop=None):
    """With an `Xvfb`, its pages are windows there."""
    program = next(filter(None, map(shutil.which, WITH_WINDOWS if desktop else _NAMES)), None)
    if not program:
        pytest.skip("*** THE WEB PAGE IS NOT TESTED: chromium is not on PATH ***")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=FLAGS,
            headless=not desktop,
            env=os.environ | desktop.env if desktop else None,
        )
        try:
            yield browser
        finally:
            browser.close()


def urls_of(process):
    """Wait for a cabinet to serve its page. Give the URL, and the host's own."""
    host = wait_until(
        lambda: re.search(r"http://\S+#host=\S+\n", process.err) or process.poll() is not None
    )
    assert process.poll() is None, process.err
    return re.search(r"^http://\S+$", process.out, re.M)[0], host[0].strip()


class Phone:
    """One visitor. `script` runs before the page's own. Close it to hear of the page's errors."""

    LOADED = "#displays canvas"

    def __init__(
        self, browser, url, *, size=UPRIGHT, density=1, script="", touch=True, offline=False
    ):
        self._context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=density,
            has_touch=touch,
            is_mobile=touch,
            offline=offline,
        )
        self.page = page = self._context.new_page()
        self.errors, self.requests = [], []
        self._fingers = {}
        self._devtools = self._context.new_cdp_session(page)
        # A page with no server starts Python itself.
        page.set_default_timeout(PATIENCE_SECONDS * (4000 if offline else 1000))
        page.on("pageerror", lambda error: self.errors.append(error))
        if offline:
            page.on("request", lambda request: self.requests.append(request.url[:80]))
        if script:
            page.add_init_script(script)
        page.goto(url)
        page.locator(self.LOADED).first.wait_for()

    def new_tab(self):
        """Open the address again in the same browser, as scanning its code does."""
        page = self._context.new_page()
        page.goto(self.page.url)
        return page

    def close(self):
        self._context.close()
        assert not self.errors

    def turn(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.drawn()

    def drawn(self):
        """Wait until what has come so far is on the screen."""
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def sit(self, seat, name, *, has_controls=True):
        """Take a seat. Its controls come in a later message, and until then no key works."""
        self.page.get_by_role("textbox", name="Your name").fill(name)
        take = self.page.get_by_role("button", name=f"Take seat {seat}")
        take.click() if self.page.evaluate("!navigator.maxTouchPoints") else take.tap()
        self.page.locator(f'.seat[data-seat="{seat}"][aria-current="true"]').wait_for()
        if has_controls:
            self.page.locator("main.playing").wait_for()
        self.drawn()
        return self

    def place(self, name, x=0.5, y=0.5, *, role="button"):
        """Find a point on a control, by the name that a screen reader gives it."""
        box = self.page.get_by_role(role, name=name, exact=True).first.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def down(self, point, finger=0, **more):
        """Put a finger on the glass, or move it there."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"x": point[0], "y": point[1], "id": finger}
        self._touch(kind, list(self._fingers.values()), more)

    def up(self, finger=0):
        self._touch("touchEnd", [self._fingers.pop(finger)], {})

    def tap(self, name, finger=9):
        self.down(self.place(name), finger)
        self.up(finger)

    def until(self, condition):
        """Wait for something on the page: the browser is heard only while it is asked."""
        return wait_until(lambda: self.page.evaluate("0") or condition())

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def reads(self, display):
        """Return what a screen reader would say of a display."""
        return self.page.locator(f'[data-display="{display}"]').get_attribute("aria-label")

    def dots(self, display, columns, rows):
        """Read the canvas at the middle of each cell of a grid, as red, green, blue and alpha."""
        self.drawn()
        data = self.page.locator(f'[data-display="{display}"]').evaluate("it => it.toDataURL()")
        picture = Image.open(io.BytesIO(base64.b64decode(data.partition(",")[2])))
        return np.array(picture.convert("RGBA").resize((columns, rows), Image.NEAREST), int)

    def _touch(self, kind, points, more):
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more}
        )
