"""The `window` node."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from display_nodes.window.doorbell import Doorbell, x11_socket
from display_nodes.window.parameters import PARAMETERS, VSYNC
from display_nodes.window.window import Outlets, Window
from duocade_bus import topics
from duocade_bus.clocks import steady_us, wall_us
from duocade_bus.messages.game import GameInfo, GameState
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter

# SDL's events carry no usable time, so a press is stamped as well as it is pumped. On X11 a
# doorbell says when to pump for keys and the mouse; all else needs the brisk timer.
PUMP_SECONDS = 0.002
UNATTENDED_SECONDS = 0.05


class WindowNode(CabinetNode):
    """Shows the display topics, and publishes `sim/controls`."""

    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._reporter = Reporter(self, topics.SIM_CONTROLS)
        steer, mute = self.sender(topics.REPLAY_COMMAND), self.sender(topics.MUTE)
        self._window = Window(self.setting, Outlets(self._report, steer, mute, self._finish))
        self._scene = self._window.scene
        self._stale = False
        self._hurrying = True

        for field, topic in topics.SCREENS.items():
            self.listen(topic, partial(self._on_screen, field))
        self.listen(topics.INFO, self._on_info)
        self.listen(topics.GAME_STATE, self._on_state)
        self.listen(topics.REPLAY_STATE, partial(self._show, "replay"))
        self.listen(topics.LINK_STATUS, partial(self._show, "link"))
        self.listen(topics.MUTE, partial(self._show, "muted"))
        self._brisk = self.every(PUMP_SECONDS, self._pump)
        self.every(UNATTENDED_SECONDS, self._watch)
        socket = None if self.setting(VSYNC) else x11_socket()
        self._doorbell = None if socket is None else Doorbell(socket, self._ring)
        self._first_answer = self.every(UNATTENDED_SECONDS, self._begin_to_listen)

    def leave(self) -> None:
        if self._doorbell:
            self._doorbell.close()
            self._doorbell = None

    def close(self) -> None:
        self.leave()
        self._window.close()

    def _pump(self) -> None:
        self._window.pump(steady_us())
        if self._stale:
            self._stale = False
            self._window.draw()

    def _begin_to_listen(self) -> None:
        """Only now is there an executor to ring for."""
        self._first_answer.cancel()
        self._answer()

    def _ring(self) -> None:
        self.executor.create_task(self._answer)

    def _answer(self) -> None:
        self._watch()
        if self._doorbell:
            self._doorbell.answered()

    def _watch(self) -> None:
        """Pump, and rest the brisk timer unless it is needed."""
        self._pump()
        window = self._window
        brisk = window.restless if self._doorbell else window.attended(steady_us())
        if brisk != self._hurrying:
            self._hurrying = brisk
            (self._brisk.reset if brisk else self._brisk.cancel)()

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
            return
        self._window.draw()
        # Waiting for the X server, SDL may have read an event that the doorbell never saw.
        if self._doorbell and pygame.event.peek():
            self._watch()
