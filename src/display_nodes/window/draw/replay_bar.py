"""A replay's progress bar."""

from pygame import Rect, Surface

from display_nodes.window.draw.sketch import Sketch, font
from display_nodes.window.draw.theme import AMBER, BAR, EDGE, INK
from display_nodes.window.scene import Scene
from duocade_engine.messages.game import ReplayState
from duocade_kit import TICKS_PER_SECOND

TIME_WIDTH, SPEED_WIDTH, KNOB = 160, 170, 18


def clock(tick: int) -> str:
    minutes, tenths = divmod(tick * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def read_out(replay: ReplayState) -> tuple[str, str]:
    """Return the time and the speed. In a pause the tick is added, so that a step shows."""
    pace = f"{replay.speed:g}×" + (f", tick {replay.tick}" if replay.paused else "")
    return f"{clock(replay.tick)} / {clock(replay.length)}", pace


class ReplayBar:
    def __init__(self, surface: Surface, rect: Rect, scale: float) -> None:
        self._surface, self._rect, self._scale = surface, rect, scale
        left, right = round(TIME_WIDTH * scale), round(SPEED_WIDTH * scale)
        self.track = Rect(rect.left + left, rect.top, rect.width - left - right, rect.height)
        knob = Sketch((round(KNOB * scale),) * 2, scale, BAR)
        knob.disc((knob.width / 2, knob.height / 2), KNOB / 2 - 1, AMBER)
        self._knob = knob.finish()
        self._shown: object = None

    def show(self, scene: Scene) -> list[Rect]:
        if not scene.replaying:
            return []
        surface, rect, replay = self._surface, self._rect, scene.replay
        time, pace = read_out(replay)
        done = self.track.width * min(replay.tick, replay.length) // replay.length
        if (time, pace, done) == self._shown:
            return []
        self._shown = time, pace, done
        # It changes many times a second, so it is drawn straight and not through a sketch.
        surface.fill(BAR, rect)
        line = Rect(0, 0, self.track.width, max(round(5 * self._scale), 2))
        line.center = self.track.center
        surface.fill(EDGE, line)
        surface.fill(AMBER, (line.topleft, (done, line.height)))
        surface.blit(self._knob, self._knob.get_rect(center=(line.left + done, line.centery)))
        margin = round(16 * self._scale)
        for words, x in ((time, rect.left + margin), (pace, self.track.right + margin)):
            label = font(round(21 * self._scale)).render(words, True, INK, BAR)
            surface.blit(label, label.get_rect(midleft=(x, rect.centery)))
        return [rect]
