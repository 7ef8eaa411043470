"""What the game and replay nodes share: they host a session on the graph."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from duocade.srv import SelectGame

from duocade_bus.namespace_lock import lock_namespace
from duocade_bus.node import CabinetNode, Placement, Sender
from duocade_engine import topics
from duocade_engine.live.game import LiveGame
from duocade_engine.live.host import TIMER_SLACK_US, Session
from duocade_engine.live.inputs import Inputs
from duocade_engine.live.outputs import OUTPUT_TOPICS
from duocade_engine.messages.inputs import Report
from duocade_engine.topics import Topic
from duocade_kit import SECOND_US, TICKS_PER_SECOND, BadInput, Event, Option
from game_nodes.game.parameters import PAUSE_WITHOUT
from game_nodes.startup_wait import StartupWait

T = TypeVar("T")


class SessionNode(CabinetNode):
    """A `Host`. A subclass opens its session, and then calls `host`."""

    session: Session

    def __init__(
        self, placement: Placement, options: Sequence[Option[Any]], *own_topics: Topic[Any]
    ) -> None:
        super().__init__(placement, options)
        self._lock = lock_namespace(self.get_namespace())
        self._senders: dict[str, Sender[Any]] = {
            topic.name: self.sender(topic) for topic in (*OUTPUT_TOPICS, *own_topics)
        }
        self._subscribers = {topic.name: 0 for topic in topics.SCREENS.values()}
        self._inputs = Inputs(self.setting(PAUSE_WITHOUT))
        self._timer: Any = None
        self._alarm: Any = None
        self._service: Any = None
        self._resting = False

    @property
    def game(self) -> LiveGame | None:
        """Give the game that is being played, if this is no replay."""
        raise NotImplementedError

    def host(self, session: Session) -> None:
        self.session = session
        for topic in (topics.BUTTONS, topics.AXES):
            self.listen(topic, partial(self._on_report, topic.name))
        self.listen(topics.LINK_STATUS, lambda it: self._add(self._inputs.accept_status(it)))
        self.on_heartbeat(self._beat_session)
        StartupWait(self, self._inputs, self.start)

    def start(self) -> None:
        self.session.start()
        self._timer = self.every(1 / TICKS_PER_SECOND, self._advance)
        self.restart_heartbeat()
        if game := self.game:
            self._offer_select(game)

    def publish(self, topic: Topic[T], value: T) -> None:
        if topic.name not in self._senders:
            self._senders[topic.name] = self.sender(topic)
        self._senders[topic.name](value)

    def defer(self, work: Callable[[], None]) -> None:
        self.executor.create_task(work)

    def info(self, text: str) -> None:
        self.get_logger().info(text)

    def warn(self, text: str) -> None:
        self.get_logger().warning(text)

    def error(self, text: str) -> None:
        self.get_logger().error(text.encode(errors="replace").decode().replace("\0", " "))

    def leave(self) -> None:
        self.session.stop()

    def close(self) -> None:
        self.session.close()

    def follow_session(self) -> None:
        """Stop when it has finished. Rest the timer in a pause, and get back in step after it."""
        self.finished |= self.session.finished
        game = self.game
        if not game or not self._timer or (self._service and game.paused == self._resting):
            return
        self._offer_select(game)
        self._resting = game.paused
        self._timer.cancel()
        if self._alarm:
            self.destroy_timer(self._alarm)
        wait = max(game.next_tick_in_us, 1) / SECOND_US
        self._alarm = None if self._resting else self.every(wait, self._wake)

    def _on_report(self, topic: str, report: Report) -> None:
        self._add(self._inputs.accept(topic, report))

    def _add(self, events: list[Event]) -> None:
        if events:
            self.session.add_events(events)
            self.follow_session()

    def _advance(self) -> None:
        self.session.advance(TIMER_SLACK_US)
        self.follow_session()

    def _wake(self) -> None:
        self._timer.reset()
        self._alarm.cancel()
        self._advance()

    def _beat_session(self) -> None:
        self._add(self._inputs.watch())
        self.session.heartbeat()
        self.follow_session()
        # Repeat a standing screen for a new subscriber, since most do not ask for what is kept.
        for name, before in self._subscribers.items():
            sender = self._senders[name]
            if sender.latest is not None:
                self._subscribers[name] = sender.listeners
                if self._subscribers[name] > before:
                    sender(sender.latest)

    def _offer_select(self, game: LiveGame) -> None:
        self._service = self._service or self.create_service(
            SelectGame, topics.SELECT_SERVICE, partial(self._select, game)
        )

    def _select(self, game: LiveGame, request: Any, response: Any) -> Any:
        try:
            game.runner.select(game.runner.config.find(request.game), request.options, request.bots)
        except BadInput as error:
            response.message = str(error)
        else:
            response.success = True
        return response
