"""Wires the input topics and a steady clock to a `Cabinet`, and that to the `Stage`."""

from functools import partial
from typing import Any

from duocade.srv import SelectGame

from duocade_bus import topics
from duocade_bus.merge import Merger
from duocade_bus.messages.header import wall_us
from duocade_bus.messages.inputs import Report
from duocade_bus.node import CabinetNode, Placement, steady_us
from duocade_kit import TICKS_PER_SECOND, BadInput, Event, Summary, ticks, time_of
from game_nodes import catalogue
from game_nodes.cabinet import Cabinet
from game_nodes.game.opening import first_match
from game_nodes.game.pace import Pace
from game_nodes.game.parameters import ONCE, PARAMETERS, SECONDS, WAIT_FOR
from game_nodes.game.roll_call import RollCall
from game_nodes.game.stage import Stage
from game_nodes.shelf import Shelf

_TIMER_SLACK_US = 1000  # a timer may fire a hair before its tick is due


class GameNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        shelf = Shelf()
        game, start, house = first_match(self.setting)
        self._cabinet = Cabinet(shelf.match(game, start), house, shelf, self.sender(topics.JOURNAL))
        self._stage = Stage(self, shelf.songs.recording)
        self._stage.draw(self._cabinet.match)

        self._merger = Merger()
        self._pending: list[Event] = []  # stamped by the steady clock
        for topic in (topics.BUTTONS, topics.AXES):
            self.listen(topic, partial(self._receive, topic.name))

        self._pace: Pace | None = None
        self._roll_call = RollCall(self, self.setting(WAIT_FOR))
        self._timer = self.every(0.02, self._start_when_ready)

    def summary(self) -> Summary:
        return self._cabinet.match.summary()

    def leave(self) -> None:
        self.finished = True
        self._cabinet.switch_off()
        self._stage.go_quiet()

    def _start_when_ready(self) -> None:
        if self.finished or not self._roll_call.is_over():
            return
        self._timer.cancel()
        self.create_service(SelectGame, topics.SELECT_SERVICE, self._select)
        self._pace = Pace(steady_us())
        self._timer = self.every(1 / TICKS_PER_SECOND, self._on_timer)
        self._cabinet.switch_on()
        self._publish(self._pace)

    def _on_timer(self) -> None:
        self._pending += self._merger.expire(steady_us())
        self._run(_TIMER_SLACK_US)

    def _receive(self, topic: str, report: Report) -> None:
        self._roll_call.heard(report.source, topic)
        self._run(0)  # ticks that were due before it came must not get it
        events = self._merger.accept(report, steady_us(), topic=topic)
        self._pending += events
        if any(event.is_press for event in events):
            self._run(time_of(1))  # a press need not wait for the timer

    def _run(self, ahead_us: int) -> None:
        pace = self._pace
        if not pace or self.finished:
            return
        dropped = pace.dropped
        count = pace.take(steady_us(), ahead_us=ahead_us)
        if pace.dropped > dropped:
            behind = f"the game is behind: it lost {time_of(pace.dropped - dropped) // 1000} ms"
            self.get_logger().warning(behind, throttle_duration_sec=5)
        for _ in range(count):
            events = [each._replace(stamp_us=pace.game_us(each.stamp_us)) for each in self._pending]
            self._pending = []
            self._stage.sound(self._cabinet.step(events))
            if self._time_is_up():
                self.finished = True
                break
        if count:
            self._publish(pace)

    def _time_is_up(self) -> bool:
        limit_ms, cabinet = self.setting(SECONDS), self._cabinet
        ended = self.setting(ONCE) and cabinet.match_ended
        return bool(ended or (limit_ms and cabinet.ticks >= ticks(ms=limit_ms)))

    def _publish(self, pace: Pace) -> None:
        cabinet = self._cabinet
        self._stage.draw(cabinet.match)
        due_us = wall_us() + pace.time_of(cabinet.ticks) - steady_us()
        self._stage.report(
            cabinet.match, cabinet.journal.match_id if cabinet.journal else "", due_us
        )

    def _select(self, request: Any, response: Any) -> Any:
        try:
            self._cabinet.select(catalogue.find(request.game), request.options, request.bots)
        except BadInput as error:
            response.message = str(error)
        else:
            response.success = True
        return response
