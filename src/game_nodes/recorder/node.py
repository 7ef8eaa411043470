"""The recorder node."""

import time
from functools import partial
from pathlib import Path
from typing import Any

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.ros_types import message_class, profile
from duocade_bus.topics import Topic
from game_nodes.bags.message import Channel, Message
from game_nodes.recorder.parameters import FOLDER, PARAMETERS, SCREENS
from game_nodes.recorder.places import checked_folder
from game_nodes.recorder.scribe import Scribe


class RecorderNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        folder = checked_folder(Path(self.setting(FOLDER))) if self.setting(FOLDER) else None
        wanted: list[Topic[Any]] = [topics.JOURNAL, topics.BUTTONS, topics.AXES]
        if self.setting(SCREENS):
            wanted += [*topics.SCREENS.values(), topics.TONE, topics.EFFECT, topics.TRACK]
            wanted += [topics.INFO, topics.GAME_STATE]
        recorded = {self.resolve_topic_name(topic.name): topic for topic in wanted}
        self._scribe = Scribe(recorded, folder, self.warn_once)
        for name, topic in recorded.items():
            keep = partial(self._keep, Channel(name, topic.type))
            kind, qos = message_class(topic.type), profile(topic.qos)
            self.create_subscription(kind, topic.name, keep, qos, raw=True)

    def leave(self) -> None:
        self._scribe.hurry()

    @property
    def busy(self) -> bool:
        return self._scribe.busy

    def close(self) -> None:
        self._scribe.close()

    def _keep(self, channel: Channel, data: bytes) -> None:
        # Whole microseconds pack better, and are all that any stamp has.
        self._scribe.put(Message(channel, time.time_ns() // 1000 * 1000, data))
