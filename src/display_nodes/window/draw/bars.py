"""The strips above and below the cabinet: its title, and the hints and status."""

import numpy as np
from pygame import Rect, Surface

from display_nodes.window.draw.keycaps import draw_keycaps, keycaps_width
from display_nodes.window.draw.sketch import Sketch
from display_nodes.window.draw.theme import AMBER, BAR, BLACK, FAINT, INK, RED, mix
from display_nodes.window.input.key_bindings import Bindings
from display_nodes.window.scene import Scene
from duocade_engine.messages.health import LinkStatus
from duocade_kit import LARGE, plain

Hint = tuple[tuple[str, ...], str]  # actions, and what they do

TITLE_PITCH, HINT_TYPE = 3.4, 18
_LINK_LOST = "Link lost: waiting for the controller"
_REPLAY_HINTS: tuple[Hint, ...] = (
    (("menu",), "leave"),
    (("replay_pause",), "pause"),
    (("replay_step_back", "replay_step"), "step"),
    (("replay_back", "replay_forward"), "skip"),
    (("replay_slower", "replay_faster"), "speed"),
    (("replay_take_over",), "take over"),
)


class Header:
    """The game's title in lights, and why it stands still."""

    def __init__(self, surface: Surface, rect: Rect, scale: float, bindings: Bindings) -> None:
        self._surface, self._rect, self._scale, self._bindings = surface, rect, scale, bindings
        self._shown: object = None

    def show(self, scene: Scene) -> list[Rect]:
        title, notice = scene.info.title or "Duocade", self.notice(scene)
        if (title, notice) == self._shown:
            return []
        self._shown = title, notice
        sketch = Sketch(self._rect.size, self._scale, BAR)
        room = sketch.width - 32
        if notice:
            width = sketch.measure(notice, 22) + 28
            colour = RED if notice == _LINK_LOST else AMBER
            sketch.box((sketch.width - 12 - width, 9, width, 30), colour, 15)
            sketch.write((sketch.width - 12 - width / 2, 24.5), notice, 22, BLACK, "center")
            room -= width + 8
        letters = max(int(room / (6 * TITLE_PITCH)), 1)
        for y, x in np.argwhere(LARGE.line(plain(title).upper()[:letters]).mask).tolist():
            centre = 18 + x * TITLE_PITCH, 14 + y * TITLE_PITCH
            sketch.glow(centre, 5, mix(AMBER, BLACK, 0.78))
            sketch.disc(centre, 1.55, AMBER)
        return [self._surface.blit(sketch.finish(), self._rect)]

    def notice(self, scene: Scene) -> str:
        if scene.replaying:
            return "Replay, paused" if scene.replay.paused else "Replay"
        if scene.paused == "link":
            return _LINK_LOST
        if not scene.paused:
            return ""
        ways = {"pause": "resumes", "menu": "leaves"}
        hints = [f"{key} {does}" for way, does in ways.items() for key in self._bindings.first(way)]
        return f"Paused: {', '.join(hints)}" if hints else "Paused"


class Footer:
    """The window's own keys on the right, and a line of status on the left."""

    def __init__(self, surface: Surface, rect: Rect, scale: float, bindings: Bindings) -> None:
        self._surface, self._rect, self._scale, self._bindings = surface, rect, scale, bindings
        self._shown: object = None

    def show(self, scene: Scene) -> list[Rect]:
        status, hints = status_of(scene), hints_of(scene)
        if (status, hints) == self._shown:
            return []
        self._shown = status, hints
        sketch = Sketch(self._rect.size, self._scale, BAR)
        labelled = [(keys, does) for ways, does in hints if (keys := self._bindings.first(*ways))]
        widths = [keycaps_width(sketch, k) + sketch.measure(d, HINT_TYPE) + 18 for k, d in labelled]
        while widths and sum(widths) > sketch.width - 12:
            del labelled[-1], widths[-1]
        x, y = sketch.width - sum(widths), sketch.height / 2
        if x > 60:
            sketch.write((16, y), status, 19, INK, room=x - 28)
        for (keys, does), width in zip(labelled, widths, strict=True):
            after_keys = x + draw_keycaps(sketch, (x, y + 1), keys) + 2
            sketch.write((after_keys, y), does, HINT_TYPE, FAINT)
            x += width
        return [self._surface.blit(sketch.finish(), self._rect)]


def _read_out(link: LinkStatus) -> str:
    if not link.up:
        return f"Link down: {link.reason}"
    figures = [f"{link.loss:.0%} lost", f"{link.retries} retries"]
    figures += [f"{link.round_trip * 1000:.0f} ms round trip"] if link.round_trip else []
    figures += [f"{link.rssi} dBm"] if link.rssi else []
    return f"Link: {', '.join(figures)}"


def status_of(scene: Scene) -> str:
    volume = scene.settings.volume
    parts = (
        "" if scene.info.game else "Waiting for the game",
        "Type on the keyboard" if scene.typing else "",
        _read_out(scene.link) if scene.link else "",
        "Sound off" if scene.muted else f"Volume {volume}%" if volume < 100 else "",
        *(f"Gamepad {pad}" for pad in scene.pads),
    )
    return "  ·  ".join(part for part in parts if part)


def hints_of(scene: Scene) -> list[Hint]:
    hints = list(_REPLAY_HINTS) if scene.replaying else []
    if "colour_lamp" in scene.info.displays:
        hints.append((("strengths",), "strengths"))
    mute = "unmute" if scene.muted else "mute"
    return [
        *hints,
        (("mute",), mute),
        (("volume_down", "volume_up"), "volume"),
        (("fullscreen",), "full screen"),
    ]
