"""The receiving end of a topic: which messages count, and their plain values."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from duocade_bus.conversion import conversion_for
from duocade_bus.publishers import IN_THIS_PROCESS, Publisher, find_publishers
from duocade_bus.ros_types import profile
from duocade_bus.subscription import Received
from duocade_bus.topics import GAME_STATE, INPUTS, JOURNAL, Playback, Topic
from duocade_engine.system.clocks import HEARTBEAT_US, steady_us
from duocade_kit import BadInput

# A reader of state wants only the newest message. It keeps more, or a bag player's messages would
# push a live one out before it is read.
_STATE_DEPTH = 64
# A bag's input is ignored if the bag has one of these, which hold what that input caused.
_CAUSED = {Playback.INPUT: (JOURNAL,), Playback.RAW_INPUT: (JOURNAL, *INPUTS)}


class Reader:
    """Subscribes a `CabinetNode`, and calls back with each value, or `raw` bytes, and publisher.

    It gets a bag player's inputs only with `played_inputs`, so that no node passes them on as live.
    """

    def __init__(
        self,
        node: Any,
        topic: Topic[Any],
        callback: Callable[[Any, Publisher], object],
        *,
        raw: bool = False,
        played_inputs: bool = False,
    ) -> None:
        self._node, self._topic, self._callback = node, topic, callback
        self._raw, self._played_inputs = raw, played_inputs
        self._conversion, self._local = conversion_for(topic), node.local_topic(topic)
        self._live_until_us = 0
        qos = topic.qos
        self._newest_only = qos.depth == 1
        if self._newest_only:
            qos = replace(qos, depth=_STATE_DEPTH)
        kind = self._conversion.kind
        for reliable in (True, False) if qos.also_reliable else (not qos.any_publisher,):
            receive = partial(self._receive, reliable)
            node.subscribe(kind, topic.name, profile(qos, reliable=reliable), receive)
        if self._local:
            takers = self._local.take_bytes if raw else self._local.take_values
            takers.append(lambda value: callback(value, IN_THIS_PROCESS))

    def _receive(self, reliable: bool, messages: list[Received]) -> None:
        wanted = [each for each in messages if self._is_wanted(each, reliable=reliable)]
        for data, publisher in wanted[-1:] if self._newest_only else wanted:
            topic = self._topic
            try:
                value = data if self._raw else self._conversion.deserialize(data)
            except (BadInput, ValueError, RuntimeError) as error:
                warning = f"dropped a malformed message on {topic.name}: {error}"
                self._node.warn_once(warning, topic.name)
            else:
                if self._raw or not topic.skips(value):
                    self._callback(value, publisher)

    def _is_wanted(self, message: Received, *, reliable: bool) -> bool:
        data, publisher = message
        if self._topic.qos.also_reliable and publisher.reliable and not reliable:
            return False  # the other subscription has it too
        if publisher.plays_bag:
            return self._wants_playback(publisher)
        return not (self._local and self._local.is_echo(data, publisher.name))

    def _wants_playback(self, player: Publisher) -> bool:
        rule = self._topic.playback
        if rule is Playback.OUTPUT:
            return not self._has_live_publisher()
        if rule in _CAUSED:
            caused = (player.also_publishes(self._node, each.name) for each in _CAUSED[rule])
            return self._played_inputs and not any(caused)
        return rule is Playback.ALWAYS

    def _has_live_publisher(self) -> bool:
        """Return whether a live node publishes this topic or a game's state. Looking is slow."""
        if steady_us() >= self._live_until_us:
            names = map(self._node.resolve_topic_name, (self._topic.name, GAME_STATE.name))
            if all(each.plays_bag for name in names for each in find_publishers(self._node, name)):
                return False
            self._live_until_us = steady_us() + HEARTBEAT_US
        return True
