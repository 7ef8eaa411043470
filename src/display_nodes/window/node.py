"""The `window` node."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from display_nodes.window.parameters import PARAMETERS, VSYNC
from display_nodes.window.window import Outlets, Window
from duocade_bus import topics
from duocade_bus.clocks import steady_us, wall_us
from duocade_bus.messages.game import GameInfo, GameState
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter

# SDL's events carry no usable time, so a press is stamped as well as it is pumped.
PUMP_SECONDS = 0.002
UNATTENDED_SECONDS = 0.02


class WindowNode(CabinetNode):
    """Shows the display topics, and publishes `sim/controls`."""

    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._reporter = Reporter(self, topics.SIM_CONTROLS)
        steer, mute = self.sender(topics.REPLAY_COMMAND), self.sender(topics.MUTE)
        self._window = Window(self.setting, Outlets(self._report, steer, mute, self._finish))
        self._scene = self._window.scene
        self._stale = False
        self._attended = True

        for field, topic in topics.SCREENS.items():
            self.listen(topic, partial(self._on_screen, field))
        self.listen(topics.INFO, self._on_info)
        self.listen(topics.GAME_STATE, self._on_state)
        self.listen(topics.REPLAY_STATE, partial(self._show, "replay"))
        self.listen(topics.LINK_STATUS, partial(self._show, "link"))
        self.listen(topics.MUTE, partial(self._show, "muted"))
        self._brisk = self.every(PUMP_SECONDS, self._pump)
        self.every(UNATTENDED_SECONDS, self._watch)

    def close(self) -> None:
        self._window.close()

    def _pump(self) -> None:
        self._window.pump(steady_us())
        if self._stale:
            self._stale = False
            self._window.draw()

    def _watch(self) -> None:
        """Rest the brisk timer while no press needs it."""
        if not self._attended:
            self._pump()
        if self._window.attended(steady_us()) != self._attended:
            self._attended = not self._attended
            (self._brisk.reset if self._attended else self._brisk.cancel)()

    def _report(self, values: Mapping[str, int], pumped_us: int, text: str) -> None:
        self._reporter.update(values, wall_us() - (steady_us() - pumped_us), text)

    def _finish(self) -> None:
        self.finished = True

    def _on_screen(self, field: str, picture: Any) -> None:
        self._show("frame", replace(self._scene.frame, **{field: picture}))

    def _on_info(self, info: GameInfo) -> None:
        self._window.describe(info)
        self._draw()

    def _on_state(self, state: GameState) -> None:
        self._scene.paused = state.paused
        self._show("controls", state.controls)

    def _show(self, field: str, value: object) -> None:
        setattr(self._scene, field, value)
        self._draw()

    def _draw(self) -> None:
        if self.setting(VSYNC):
            self._stale = True  # each update waits for the monitor, so the pump makes one of many
        else:
            self._window.draw()
