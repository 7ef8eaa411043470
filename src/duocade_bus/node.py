"""The base of every node: a `Host` whose topics and parameters are ROS's."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.logging import LoggingSeverity
from rclpy.node import Node
from rclpy.parameter import Parameter

from duocade_bus.callbacks import Callback
from duocade_bus.conversion import conversion_for
from duocade_bus.departure import stop_discovering
from duocade_bus.host import Host, sendable
from duocade_bus.intra_process import IntraProcess, LocalTopic
from duocade_bus.node_parameters import NodeParameters
from duocade_bus.publishers import Publisher
from duocade_bus.reader import Reader
from duocade_bus.ros_types import fill, message_class, profile
from duocade_bus.services import Service
from duocade_bus.subscription import Receive, Subscription
from duocade_bus.topics import Playback, Topic
from duocade_engine.messages.header import Fields
from duocade_kit import BadInput, Option

T = TypeVar("T")


@dataclass(frozen=True)
class Placement:
    """Where a node goes in the graph. ROS's own arguments can set all of this too."""

    name: str
    namespace: str = ""
    parameters: Mapping[str, object] = field(default_factory=dict)
    remappings: Mapping[str, str] = field(default_factory=dict)
    context: Any = None  # an rclpy context, if not the default one
    intra_process: IntraProcess | None = None  # shared by the nodes of one main loop


class RosSender(Generic[T]):
    """A publisher of plain values. Call it with a value to publish that."""

    def __init__(self, node: "CabinetNode", topic: Topic[T]) -> None:
        self._topic, self._node, self._conversion = topic, node, conversion_for(topic)
        self._is_output = topic.playback is Playback.OUTPUT
        self._intra_process, self._local = node.intra_process, node.local_topic(topic)
        self._publisher = node.create_publisher(
            self._conversion.kind, topic.name, profile(topic.qos)
        )
        self.latest: T | None = None
        if self._local:
            self._local.senders.add(node.get_name())

    def __call__(self, value: T) -> None:
        self.latest = value
        self._node.sent_count += 1
        if self._intra_process and self._local:
            deliver, publish = partial(self._local.deliver, value), partial(self._send, value)
            self._intra_process.add(deliver, publish, at_once=self._is_output)
        else:
            self._send(value)

    @property
    def listeners(self) -> int:
        return int(self._publisher.get_subscription_count())

    def _send(self, value: T) -> None:
        serialize = partial(self._conversion.serialize, value)
        if self._local:
            self._local.publish(self._publisher, serialize, latched=self._topic.qos.latched)
        else:
            self._publisher.publish(serialize())


class CabinetNode(Host, Node):  # type: ignore[misc]
    """An rclpy node whose topics carry plain values. Give it to a component, or subclass it.

    Shut its context down before destroying it, for the reason in `departure`.
    """

    def __init__(self, placement: Placement, options: Sequence[Option[Any]] = ()) -> None:
        overrides = [Parameter(name, value=value) for name, value in placement.parameters.items()]
        rules = [word for pair in placement.remappings.items() for word in ("-r", ":=".join(pair))]
        self._inner_group = ReentrantCallbackGroup()
        Node.__init__(
            self,
            placement.name,
            namespace=placement.namespace,
            parameter_overrides=overrides,
            cli_args=["--ros-args", *rules],
            context=placement.context,
        )
        Host.__init__(self, self.get_name(), self.get_namespace())
        self.context.on_shutdown(partial(stop_discovering, self))
        self.intra_process = placement.intra_process
        self.component: Any = None  # what it runs
        self.on_start(self._start_reporting)
        self._steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._options = NodeParameters(options, self._parameter_overrides)

    def setting(self, option: Option[T]) -> T:
        value: T = self._options.values[option.name]
        return value

    def on_change(self, option: Option[T], callback: Callable[[T], object]) -> None:
        self._options.follow(option, callback)

    def local_topic(self, topic: Topic[Any]) -> LocalTopic | None:
        if self.intra_process and topic.intra_process:
            return self.intra_process.topics[self.full_name(topic)]
        return None

    def full_name(self, topic: Topic[T]) -> str:
        return str(self.resolve_topic_name(topic.name))

    def sender(self, topic: Topic[T]) -> RosSender[T]:
        return RosSender(self, topic)

    def listen(self, topic: Topic[T], callback: Callable[[T], object]) -> None:
        Reader(self, topic, lambda value, _: callback(value))

    def listen_with_publisher(
        self, topic: Topic[T], callback: Callable[[T, Publisher], object]
    ) -> None:
        Reader(self, topic, callback, played_inputs=True)

    def listen_raw(self, topic: Topic[Any], callback: Callable[[bytes], object]) -> None:
        Reader(self, replace(topic, playback=Playback.NEVER), lambda d, _: callback(d), raw=True)

    def members(self) -> Collection[str]:
        found = self.get_node_names_and_namespaces()
        return [name for name, namespace in found if namespace == self.namespace]

    def senders_of(self, topic: Topic[T]) -> Collection[str]:
        return [each.node_name for each in self.get_publishers_info_by_topic(self.full_name(topic))]

    def listeners_of(self, topic: Topic[T]) -> Collection[str]:
        found = self.get_subscriptions_info_by_topic(self.full_name(topic))
        return [each.node_name for each in found]

    def subscribe(
        self, kind: Any, topic: str, qos: Any, receive: Receive, *, polled: bool = False
    ) -> Subscription:
        """Make a subscription that says who published each message.

        The messages of one that is `polled` wake nothing. It is read at each heartbeat, and when a
        node in this process calls `poll_soon`.
        """
        inner = self.create_subscription(kind, topic, id, qos, callback_group=self._inner_group)
        subscription = Subscription(self, inner, receive)
        if not polled:
            self.add_waitable(subscription)
        elif self.intra_process:
            self.intra_process.topics[inner.topic_name].polls.append(subscription.take_data)
        self.on_heartbeat(subscription.take_data if polled else subscription.retry)
        return subscription

    def poll_soon(self, full_name: str) -> None:
        """Have this process read its polled subscriptions to a topic, after this callback."""
        if self.intra_process:
            self.intra_process.poll_soon(full_name)

    @property
    def subscriptions(self) -> Iterator[Any]:
        """Yield those for an executor to run, which leaves out those inside a `Subscription`."""
        every = super().subscriptions
        return (each for each in every if each.callback_group is not self._inner_group)

    def offer(self, service: Service, handle: Callable[[Any], Fields | None]) -> None:
        """Answer each request with the fields that `handle` returns, or with why it was refused."""

        def answer(request: Any, response: Any) -> Any:
            try:
                fields = {"success": True, **(handle(request) or {})}
            except (BadInput, ValueError) as error:
                fields = {"message": sendable(str(error))}
            if self.intra_process:
                self.intra_process.flush()  # what the request caused goes out before the answer
            return fill(response, fields)

        self.create_service(message_class(service.type), service.name, answer)

    def every(self, seconds: float, callback: Callable[[], object]) -> Any:
        return self.create_timer(seconds, callback, clock=self._steady)

    def call_soon(self, callback: Callback) -> None:
        self.executor.create_task(callback)

    def info(self, text: str) -> None:
        self._log(LoggingSeverity.INFO, text)

    def warn(self, text: str) -> None:
        self._log(LoggingSeverity.WARN, text)

    def error(self, text: str) -> None:
        self._log(LoggingSeverity.ERROR, text)

    def _log(self, severity: Any, text: str) -> None:
        """Log as `get_logger` does, but with no place in the source: finding that takes 20 ms."""
        logger = self.get_logger()
        if logger.is_enabled_for(severity):
            log = rclpy_implementation.rclpy_logging_rcutils_log
            log(severity, logger.name, sendable(text), "", "", 0)

    def _start_reporting(self) -> None:
        self._options.declare(self)
        self.health.publish()
        self.on_heartbeat(self.health.beat)
        self.info(self.ready_text)
