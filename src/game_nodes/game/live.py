"""Runs a `Cabinet` against the steady clock."""

from collections.abc import Callable
from typing import Any

from duocade.srv import SelectGame

from duocade_bus import topics
from duocade_bus.clocks import steady_us, wall_us
from duocade_bus.node import CabinetNode
from duocade_kit import SECOND_US, TICKS_PER_SECOND, BadInput, time_of
from game_nodes.cabinet import Cabinet
from game_nodes.game.inputs import Inputs
from game_nodes.game.pace import Pace
from game_nodes.game.stage import Stage

_TIMER_SLACK_US = 1000  # a timer may fire a hair before its tick is due


class LivePlay:
    """Goes on from the cabinet's present tick, and finishes the node once `is_done`."""

    def __init__(
        self,
        node: CabinetNode,
        cabinet: Cabinet,
        inputs: Inputs,
        stage: Stage,
        is_done: Callable[[], bool] = lambda: False,
    ) -> None:
        self._node, self._cabinet, self._inputs, self._stage = node, cabinet, inputs, stage
        self._is_done = is_done
        node.create_service(SelectGame, topics.SELECT_SERVICE, self._select)
        self._pace = Pace(steady_us(), cabinet.ticks)
        self._timer = node.every(1 / TICKS_PER_SECOND, lambda: self._run(_TIMER_SLACK_US))
        self._resting = False
        self._alarm: Any = None
        node.on_heartbeat(lambda: self._run(0) if self._resting else None)
        node.restart_heartbeat()
        # Ticks that were due before an event came must not get it, and a press need not wait.
        inputs.before_events = lambda: self._run(0)
        inputs.after_press = lambda: self._run(time_of(1))
        self._publish()

    def _run(self, ahead_us: int) -> None:
        node, pace = self._node, self._pace
        if node.finished:
            return
        dropped = pace.dropped
        count = pace.take(steady_us(), ahead_us=ahead_us)
        if pace.dropped > dropped:
            behind = f"the game is behind: it lost {time_of(pace.dropped - dropped) // 1000} ms"
            node.get_logger().warning(behind, throttle_duration_sec=5)
        sounded = False
        for _ in range(count):
            events = [e._replace(stamp_us=pace.game_us(e.stamp_us)) for e in self._inputs.take()]
            self._stage.sound(tick := self._cabinet.step(events))
            sounded |= bool(tick.effects or tick.tones)
            if self._is_done():
                node.finished = True
                break
        if sounded and not node.finished:
            # A sound still has the mixer's buffer to wait for, so let a speaker take it first.
            node.executor.create_task(lambda: None if node.finished else self._publish())
        elif count:
            self._publish()
        if count and bool(self._cabinet.match.paused) != self._resting:
            self._rest(not self._resting)

    def _rest(self, resting: bool) -> None:
        """In a pause, run the ticks in batches on the heartbeat. After it, get back in step."""
        self._resting = resting
        if self._alarm:
            self._node.destroy_timer(self._alarm)
        self._timer.cancel()
        wait_us = time_of(self._pace.done + 1) - self._pace.game_us(steady_us())
        self._alarm = None if resting else self._node.every(max(wait_us, 1) / SECOND_US, self._wake)

    def _wake(self) -> None:
        self._timer.reset()
        self._alarm.cancel()
        self._run(_TIMER_SLACK_US)

    def _publish(self) -> None:
        cabinet = self._cabinet
        self._stage.draw(cabinet.match)
        due_us = wall_us() + time_of(cabinet.ticks) - self._pace.game_us(steady_us())
        self._stage.report(cabinet.match, cabinet.match_id, due_us)

    def _select(self, request: Any, response: Any) -> Any:
        try:
            game = self._cabinet.house.find(request.game)
            self._cabinet.select(game, request.options, request.bots)
        except BadInput as error:
            response.message = str(error)
        else:
            response.success = True
        return response
