"""The game node."""

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_kit import Summary, ticks
from game_nodes.cabinet import Cabinet
from game_nodes.game.inputs import Inputs
from game_nodes.game.live import LivePlay
from game_nodes.game.opening import first_match
from game_nodes.game.parameters import ONCE, PARAMETERS, SECONDS
from game_nodes.game.roll_call import RollCall
from game_nodes.game.stage import Stage
from game_nodes.shelf import Shelf


class GameNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._shelf = shelf = Shelf(self.warn_once)
        game, start, house = first_match(self.setting)
        self._cabinet = Cabinet(shelf.match(game, start), house, shelf, self.sender(topics.JOURNAL))
        self._stage = Stage(self, shelf.songs.recording)
        self._stage.draw(self._cabinet.match)
        self._inputs = Inputs(self)
        RollCall(self, self._inputs, self._start)

    def summary(self) -> Summary:
        return self._cabinet.summary()

    def leave(self) -> None:
        self._cabinet.switch_off()
        self._stage.go_quiet()

    def close(self) -> None:
        self._shelf.close()

    def _start(self) -> None:
        self._cabinet.switch_on()
        LivePlay(self, self._cabinet, self._inputs, self._stage, self._is_done)

    def _is_done(self) -> bool:
        limit_ms, cabinet = self.setting(SECONDS), self._cabinet
        ended = self.setting(ONCE) and cabinet.match_ended
        return ended or 0 < ticks(ms=limit_ms) <= cabinet.ticks
