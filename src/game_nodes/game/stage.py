"""Publishes what a match looks and sounds like, and nothing twice."""

from collections.abc import Callable
from typing import Any

from duocade_bus import topics
from duocade_bus.claim import claim
from duocade_bus.messages.game import GameInfo, GameState
from duocade_bus.messages.sounds import Track
from duocade_bus.node import CabinetNode
from duocade_kit import SECOND_US, Frame, Match, Tick

STATE_REPEAT_US = 500_000
MAX_DRIFT_US = 20_000  # between the music and the match


class Stage:
    """`recording` gives the path of a file to play for a track's name, or ""."""

    def __init__(self, node: CabinetNode, recording: Callable[[str], str]) -> None:
        self._claim = claim(node.get_namespace())
        self._recording = recording
        self._screens = {field: node.sender(topic) for field, topic in topics.SCREENS.items()}
        self._effect, self._tone = node.sender(topics.EFFECT), node.sender(topics.TONE)
        self._send_track, self._send_info = node.sender(topics.TRACK), node.sender(topics.INFO)
        self._send_state = node.sender(topics.GAME_STATE)
        self._drawn: object = None
        self._shown: dict[str, object] = {}
        self._described: object = None
        self._fields: list[str] = []  # of the frame, those whose displays have ever been used
        self._told: object = None
        self._told_us = 0
        self._cue: object = None
        self._music_zero_us = 0
        self._audience = dict.fromkeys(self._screens, 0)
        node.on_heartbeat(self._greet_newcomers)

    def sound(self, tick: Tick) -> None:
        for effect in tick.effects:
            self._effect(effect)
        for tone in tick.tones:
            self._tone(tone)

    def draw(self, match: Match[Any]) -> None:
        moment = (match, match.rules_us, match.paused)
        if moment != self._drawn:
            self._drawn = moment
            frame = match.draw()
            if (match.game, match.rules.typing, frame.displays) != self._described:
                self._describe(match, frame)
            for field in self._fields:
                screen = getattr(frame, field)
                if screen != self._shown.get(field):
                    self._shown[field] = screen
                    self._screens[field](screen)

    def report(self, match: Match[Any], match_id: str, due_us: int, *, hush: bool = False) -> None:
        """Publish the state and the music as of the tick that was due at that time of day."""
        rules, paused = match.rules, match.paused
        controls = dict(match.controls)
        for name in rules.secret:
            controls.pop(name, None)
        news = (match, match_id, rules.phase, paused, match.ending, tuple(rules.scores()), controls)
        if news != self._told or not 0 <= due_us - self._told_us < STATE_REPEAT_US:
            self._told, self._told_us = news, due_us
            self._send_state(_state(match, match_id, controls, due_us))

        cue, zero_us = (match.music, hush or bool(paused)), due_us - match.rules_us
        drifted = match.music and not cue[1] and abs(zero_us - self._music_zero_us) > MAX_DRIFT_US
        if cue != self._cue or drifted:
            self._cue, self._music_zero_us = cue, zero_us
            self._send_track(self._track(match, due_us, paused=cue[1]))

    def go_quiet(self) -> None:
        self._send_track(Track())

    def _describe(self, match: Match[Any], frame: Frame) -> None:
        game, typing = match.game, match.rules.typing
        self._described = (game, typing, frame.displays)
        self._fields = [name for name in self._screens if name in self._shown or frame.uses(name)]
        controls = {name: use for name, use in game.controls.items() if name != "text" or typing}
        self._send_info(GameInfo(game.name, game.title, frame.displays, controls))

    def _greet_newcomers(self) -> None:
        """Repeat a standing screen for a new subscriber, since most do not ask for what is kept."""
        for field, screen in self._shown.items():
            send = self._screens[field]
            before, self._audience[field] = self._audience[field], send.listeners
            if self._audience[field] > before:
                send(screen)

    def _track(self, match: Match[Any], due_us: int, *, paused: bool) -> Track:
        if not (music := match.music):
            return Track(stamp_us=due_us, paused=paused)
        position = (match.rules_us - music.began_us) / SECOND_US
        file = self._recording(music.sound.name)
        return Track(music.sound, position, due_us, music.loop, paused, file)


def _state(match: Match[Any], match_id: str, controls: dict[str, int], due_us: int) -> GameState:
    summary = match.summary()
    return GameState(
        game=summary.game,
        match_id=match_id,
        seed=summary.seed,
        phase=match.rules.phase,
        paused=match.paused,
        over=summary.over,
        scores=summary.scores,
        winner=summary.winner,
        controls=controls,
        tick=match.ticks,
        stamp_us=due_us,
    )
