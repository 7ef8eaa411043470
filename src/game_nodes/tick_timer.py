"""The timer that runs a session's ticks."""

from collections.abc import Callable
from typing import Any

from duocade_bus.node import CabinetNode
from duocade_engine.live.game import LiveGame
from duocade_kit import SECOND_US, TICKS_PER_SECOND


class TickTimer:
    """Calls `advance` sixty times a second, in step with a game's ticks, and rests in a pause."""

    def __init__(self, node: CabinetNode, advance: Callable[[], None]) -> None:
        self._node, self._advance = node, advance
        self._timer = node.every(1 / TICKS_PER_SECOND, advance)
        self._alarm: Any = None  # restarts the timer at the moment of a tick
        self._resting: bool | None = None  # None until it has followed a game

    def follow(self, game: LiveGame) -> None:
        if game.paused == self._resting:
            return
        self._resting = game.paused
        self._timer.cancel()
        if self._alarm:
            self._node.destroy_timer(self._alarm)
        wait = max(game.next_tick_in_us, 1) / SECOND_US
        self._alarm = None if self._resting else self._node.every(wait, self._wake)

    def _wake(self) -> None:
        self._timer.reset()
        self._alarm.cancel()
        self._advance()
