"""The game node."""

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_kit import BadInput, Summary, ticks
from game_nodes.cabinet import Cabinet
from game_nodes.game.inputs import Inputs
from game_nodes.game.live import LivePlay
from game_nodes.game.opening import first_match
from game_nodes.game.parameters import GAME, ONCE, PARAMETERS, SECONDS
from game_nodes.game.roll_call import RollCall
from game_nodes.game.stage import Stage
from game_nodes.game_file import is_file
from game_nodes.outside.file_watch import POLL_SECONDS, FileWatch
from game_nodes.shelf import Shelf


class GameNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._shelf = shelf = Shelf(self.warn_once, self._complain)
        # Before the file is first read, so that no save is missed.
        self._watch = FileWatch(self.setting(GAME)) if is_file(self.setting(GAME)) else None
        game, start, house = first_match(self.setting)
        self._cabinet = Cabinet(shelf.match(game, start), house, shelf, self.sender(topics.JOURNAL))
        self._stage = Stage(self, shelf.songs.recording)
        self._stage.draw(self._cabinet.match)
        self._inputs = Inputs(self)
        RollCall(self, self._inputs, self._start)

    def summary(self) -> Summary:
        return self._cabinet.summary()

    @property
    def crashed(self) -> bool:
        """Tell whether the one match that was asked for ended in a crash."""
        return self.setting(ONCE) and bool(self._cabinet.match.crash)

    def leave(self) -> None:
        self._cabinet.switch_off()
        self._stage.go_quiet()

    def close(self) -> None:
        if self._watch:
            self._watch.close()
        self._shelf.close()

    def _start(self) -> None:
        self._cabinet.switch_on()
        LivePlay(self, self._cabinet, self._inputs, self._stage, self._is_done)
        if watch := self._watch:
            self.every(POLL_SECONDS, lambda: self._reload(watch))

    def _reload(self, watch: FileWatch) -> None:
        for saved in () if self.finished else watch.news():
            try:
                if isinstance(saved, BadInput):
                    raise saved
                self._cabinet.reload(saved)
            except BadInput as error:
                self._complain(f"{error}\nThe game goes on as it was before this save.")
            else:
                self.get_logger().info(f"reloaded {self.setting(GAME)}")

    def _complain(self, text: str) -> None:
        self.get_logger().error(text.encode(errors="replace").decode().replace("\0", " "))

    def _is_done(self) -> bool:
        limit_ms, cabinet = self.setting(SECONDS), self._cabinet
        ended = self.setting(ONCE) and cabinet.match_ended
        return ended or 0 < ticks(ms=limit_ms) <= cabinet.ticks
