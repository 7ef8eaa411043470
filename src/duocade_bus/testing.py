"""For tests of a live cabinet: press, wait for a state, read the screen."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import rclpy
from rclpy.signals import SignalHandlerOptions

from duocade_bus.loop import new_executor
from duocade_bus.network import stay_on_loopback
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter
from duocade_engine import topics
from duocade_engine.clocks import wall_us
from duocade_engine.messages.game import GameState
from duocade_engine.topics import Topic
from duocade_kit import Frame
from duocade_kit.controls import check_control

T = TypeVar("T")

PATIENCE_SECONDS = 20.0


class Player:
    """A node that stands at the cabinet in `namespace`. Use it in a `with` statement.

    It works the controls through `sim/controls`, as the window does, and keeps what it sees.
    """

    def __init__(self, namespace: str = "") -> None:
        stay_on_loopback()
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        name = f"player_{secrets.token_hex(3)}"
        self.node = CabinetNode(Placement(name, namespace, context=self._context))
        self.screen = Frame()  # what the displays show now
        self._news = threading.Condition()
        self._held: dict[str, int] = {}
        self._panel = Reporter(self.node, topics.SIM_CONTROLS)

        self.states = self.record(topics.GAME_STATE)
        self.sounds = self.record(topics.EFFECT)
        self.tones = self.record(topics.TONE)
        self.tracks = self.record(topics.TRACK)
        for field, topic in topics.SCREENS.items():
            self.node.listen(topic, partial(self._see, field))
        self.node.listen(topics.INFO, lambda info: self._see("displays", info.displays))

        self._executor = new_executor(self._context)
        self._executor.add_node(self.node)
        self._thread = threading.Thread(target=self._spin, daemon=True)
        self._thread.start()

    def __enter__(self) -> "Player":
        return self

    def __exit__(self, *_: object) -> None:
        self.node.finished = True
        self._thread.join()
        self._executor.shutdown()
        rclpy.shutdown(context=self._context)
        self.node.destroy_node()

    @property
    def state(self) -> GameState:
        """Give the latest `game/state`, waiting for the first."""
        return self.wait_until(lambda: self.states)[-1]

    def record(self, topic: Topic[T]) -> list[T]:
        """Give a list that grows with each message on a topic."""
        kept: list[T] = []

        def keep(value: T) -> None:
            with self._news:
                kept.append(value)
                self._news.notify_all()

        self.node.listen(topic, keep)
        return kept

    def set(self, **controls: int) -> None:
        """Move axes, or hold (1) and release (0) buttons: `set(dial=0, p1_a=1)`."""
        self._held |= {check_control(name, value): value for name, value in controls.items()}
        self._panel.update(self._held, wall_us())

    def press(self, *buttons: str) -> None:
        """Press buttons together, and let go."""
        self.set(**dict.fromkeys(buttons, 1))
        self.set(**dict.fromkeys(buttons, 0))

    def type(self, text: str) -> None:
        self._panel.update(self._held, wall_us(), text)

    def wait_for(self, *, timeout: float = PATIENCE_SECONDS, **fields: Any) -> GameState:
        """Wait until `game/state` has these values: `wait_for(phase="playing")`."""

        def matching() -> list[GameState]:
            latest = self.states[-1:]
            return [s for s in latest if all(getattr(s, k) == v for k, v in fields.items())]

        return self.wait_until(matching, timeout=timeout)[0]

    def wait_until(self, condition: Callable[[], T], *, timeout: float = PATIENCE_SECONDS) -> T:
        """Wait until `condition` gives something true, and return that."""
        with self._news:
            result = self._news.wait_for(condition, timeout)
        if not result:
            last = self.states[-1] if self.states else "never published"
            raise AssertionError(f"waited {timeout} s in vain; the state is {last}")
        return result

    def _see(self, field: str, value: Any) -> None:
        with self._news:
            self.screen = replace(self.screen, **{field: value})
            self._news.notify_all()

    def _spin(self) -> None:
        while not self.node.finished:
            self._executor.spin_once(timeout_sec=0.05)
            with self._news:  # a condition may also hang on something that no message tells of
                self._news.notify_all()
