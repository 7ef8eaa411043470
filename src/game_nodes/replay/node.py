"""The replay node."""

from dataclasses import replace
from pathlib import Path

from duocade_bus import topics
from duocade_bus.clocks import steady_us, wall_us
from duocade_bus.messages.game import ReplayCommand, ReplayState
from duocade_bus.node import CabinetNode, Placement
from duocade_kit import TICKS_PER_SECOND, BadInput, Summary, ticks
from game_nodes import catalogue
from game_nodes.bags.matches import read_match
from game_nodes.cabinet import Cabinet
from game_nodes.game.inputs import Inputs
from game_nodes.game.live import LivePlay
from game_nodes.game.opening import house_rules
from game_nodes.game.roll_call import RollCall
from game_nodes.game.stage import Stage
from game_nodes.game_file import is_file
from game_nodes.journal.playback import Playback
from game_nodes.journal.recording import Difference, Recording
from game_nodes.replay.follower import Follower
from game_nodes.replay.parameters import BAG, FROM, GAME, MATCH, ONCE, OPTIONS, PARAMETERS, SPEED
from game_nodes.replay.projector import Projector
from game_nodes.replay.take_over import BagShelf, take_over

WORK_US = 10_000  # of each sixtieth of a second; the rest is for the window and for commands


class ReplayNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._game = catalogue.load_rules(self.setting(GAME)) if self.setting(GAME) else None
        self._shelf = BagShelf(self.warn_once)
        self._stage = Stage(self, self._shelf.songs.recording)
        self._send_state = self.sender(topics.REPLAY_STATE)
        self._told: ReplayState | None = None
        self._follower = Follower(self.warn_once)
        self._projector: Projector | None = None
        self._concluded: Playback | None = None
        self._cabinet: Cabinet | None = None  # once a player has taken over
        if self.setting(BAG):
            self._load(read_match(Path(self.setting(BAG)).expanduser(), self.setting(MATCH)))
        else:
            self.listen(topics.JOURNAL, self._follower.hear)
        self._inputs = Inputs(self)
        RollCall(self, self._inputs, self._start)

    @property
    def difference(self) -> Difference | None:
        return self._projector.playback.difference if self._projector else None

    def summary(self) -> Summary | None:
        if self._cabinet:
            return self._cabinet.summary()
        return self._projector.playback.match.summary() if self._projector else None

    def leave(self) -> None:
        if self._cabinet:
            self._cabinet.switch_off()
        self._stage.go_quiet()

    def close(self) -> None:
        self._shelf.close()

    def _load(self, recording: Recording) -> None:
        playback = Playback(recording, self._game, self.setting(OPTIONS), house_rules(self.setting))
        if self._projector:
            self._projector = Projector(playback, self._projector.speed)
        else:
            self._projector = Projector(playback, self.setting(SPEED), ticks(ms=self.setting(FROM)))

    def _start(self) -> None:
        self._then_us = steady_us()
        self._timer = self.every(1 / TICKS_PER_SECOND, self._run)
        self.listen(topics.REPLAY_COMMAND, self._obey)

    def _run(self) -> None:
        if self.finished or self._cabinet:
            return
        now_us, then_us, self._then_us = steady_us(), self._then_us, steady_us()
        self._move_on()
        pauses = [e for e in self._inputs.take() if e.control == "pause" and e.value]
        if projector := self._projector:
            projector.paused ^= len(pauses) % 2 == 1
            for tick in projector.advance(now_us - then_us, lambda: steady_us() < now_us + WORK_US):
                if projector.audible:
                    self._stage.sound(tick)
            self._publish(projector)
            playback = projector.playback
            if playback.finished and (self.setting(BAG) or playback.recording.end):
                self._reach_the_end(playback)

    def _reach_the_end(self, playback: Playback) -> None:
        if playback is not self._concluded:
            self._concluded, summary = playback, playback.match.summary()
            self.get_logger().info(f"replayed {summary.ticks} ticks; digest {summary.digest}")
        self.finished = self.setting(ONCE)

    def _move_on(self) -> None:
        idle = not self._projector or self._projector.playback.finished
        if idle and (recording := self._follower.take()):
            try:
                self._load(recording)
            except BadInput as error:
                self.warn_once(str(error))

    def _publish(self, projector: Projector) -> None:
        playback = projector.playback
        if not projector.seeking:
            if self.setting(BAG):  # no opponent is left to hide a press from
                vars(playback.match.rules)["secret"] = ()
            self._stage.draw(playback.match)
            hush = not projector.audible
            self._stage.report(playback.match, playback.recording.match_id, wall_us(), hush=hush)
        if projector.state != self._told:
            self._told = projector.state
            self._send_state(self._told)
        if playback.difference:
            self.warn_once(f"the replay differs from its journal at {playback.difference}", "match")

    def _obey(self, command: ReplayCommand) -> None:
        projector = self._projector
        if not projector or self._cabinet or self.finished:
            return
        if command.action != "take_over":
            projector.obey(command)
            return
        guest = self._game if is_file(self.setting(GAME)) else None
        if guest and catalogue.is_taken(guest.name):
            self.warn_once(f"no take-over: this file would pass for the installed {guest.name}")
            return
        self._timer.cancel()
        house = replace(house_rules(self.setting), guest=guest)
        publish = self.sender(topics.JOURNAL)
        self._cabinet = take_over(
            projector.playback, projector.position, house, self._shelf, publish
        )
        self._send_state(ReplayState(projector.position, length=0, speed=1, paused=False))
        LivePlay(self, self._cabinet, self._inputs, self._stage)
