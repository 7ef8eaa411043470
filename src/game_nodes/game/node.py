"""The game node."""

from duocade_bus.node import Placement
from duocade_engine import topics
from duocade_engine.live.game import LiveGame
from game_nodes.game.parameters import PARAMETERS
from game_nodes.game.session import open_game
from game_nodes.session_node import SessionNode


class GameNode(SessionNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS, topics.JOURNAL)
        self._game = open_game(self, self.setting)
        self.host(self._game)

    @property
    def game(self) -> LiveGame:
        return self._game
