"""The replay node."""

from duocade_bus.node import Placement
from duocade_engine import topics
from duocade_engine.live.game import LiveGame
from duocade_engine.messages.game import ReplayCommand
from game_nodes.replay.parameters import BAG, PARAMETERS
from game_nodes.replay.session import open_replay
from game_nodes.session_node import SessionNode


class ReplayNode(SessionNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS, topics.REPLAY_STATE)
        self._replay = open_replay(self, self.setting)
        if not self.setting(BAG):
            self.listen(topics.JOURNAL, self._replay.follower.add)
        self.host(self._replay)

    @property
    def game(self) -> LiveGame | None:
        return self._replay.game

    def start(self) -> None:
        super().start()
        self.listen(topics.REPLAY_COMMAND, self._obey)

    def _obey(self, command: ReplayCommand) -> None:
        self._replay.obey(command)
        self.follow_session()
