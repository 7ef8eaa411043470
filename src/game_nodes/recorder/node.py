"""The recorder node."""

from functools import partial

from duocade_bus.node import CabinetNode, Placement
from duocade_bus.ros_types import message_class, profile
from duocade_engine.bags.message import Channel
from duocade_engine.recorder.thread import RecorderThread
from game_nodes.recorder.parameters import PARAMETERS, bag_folder, recorded_topics


class RecorderNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        recorded = {self.resolve_topic_name(t.name): t for t in recorded_topics(self.setting)}
        self._thread = RecorderThread(recorded, bag_folder(self.setting), self.warn_once)
        for name, topic in recorded.items():
            keep = partial(self._thread.put, Channel(name, topic.type))
            kind, qos = message_class(topic.type), profile(topic.qos)
            self.create_subscription(kind, topic.name, keep, qos, raw=True)

    def leave(self) -> None:
        self._thread.hurry()

    @property
    def busy(self) -> bool:
        return self._thread.busy

    def close(self) -> None:
        self._thread.close()
