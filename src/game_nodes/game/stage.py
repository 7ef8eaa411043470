"""Publishes what a match looks and sounds like, and nothing twice."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from duocade_bus import topics
from duocade_bus.claim import claim
from duocade_bus.messages.game import GameInfo, GameState
from duocade_bus.messages.sounds import Track
from duocade_bus.node import CabinetNode
from duocade_kit import SECOND_US, Frame, Match, Tick
from duocade_kit.screens import DARK

STATE_REPEAT_US = 500_000
MAX_DRIFT_SECONDS = 0.02  # between the music and the match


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
        self._info: GameInfo | None = None
        self._state: GameState | None = None
        self._track: Track | None = None
        self._audience = dict.fromkeys(self._screens, 0)
        node.every(0.25, self._greet_newcomers)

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
            self._describe(match, frame)
            self._show(frame)

    def report(self, match: Match[Any], match_id: str, due_us: int, *, hush: bool = False) -> None:
        """Publish the state and the music as of the tick that was due at that time of day."""
        summary, secret = match.summary(), match.rules.secret
        state = GameState(
            game=summary.game,
            match_id=match_id,
            seed=summary.seed,
            phase=match.rules.phase,
            paused=match.paused,
            over=summary.over,
            scores=summary.scores,
            winner=summary.winner,
            controls={name: value for name, value in match.controls.items() if name not in secret},
            tick=match.ticks,
            stamp_us=due_us,
        )
        last = self._state
        if not last or state != last or not 0 <= due_us - last.stamp_us < STATE_REPEAT_US:
            self._state = state
            self._send_state(state)
        self._follow_music(match, due_us, paused=hush or bool(match.paused))

    def go_quiet(self) -> None:
        self._send_track(Track())

    def _describe(self, match: Match[Any], frame: Frame) -> None:
        game, typing = match.game, match.rules.typing
        controls = {name: use for name, use in game.controls.items() if name != "text" or typing}
        info = GameInfo(game.name, game.title, frame.displays, controls)
        if info != self._info:
            self._info = info
            self._send_info(info)

    def _show(self, frame: Frame) -> None:
        for field, send in self._screens.items():
            screen = getattr(frame, field)
            # A display that no game has used yet gets no message at all.
            if screen != self._shown.get(
                field, None if frame.uses(field) else getattr(DARK, field)
            ):
                self._shown[field] = screen
                send(screen)

    def _greet_newcomers(self) -> None:
        """Repeat a standing screen for a new subscriber, since most do not ask for what is kept."""
        for field, screen in self._shown.items():
            send = self._screens[field]
            before, self._audience[field] = self._audience[field], send.listeners
            if self._audience[field] > before:
                send(screen)

    def _follow_music(self, match: Match[Any], due_us: int, *, paused: bool) -> None:
        track, last = Track(stamp_us=due_us, paused=paused), self._track
        if music := match.music:
            position = (match.rules_us - music.began_us) / SECOND_US
            track = replace(track, sound=music.sound, position=position, loop=music.loop)
        if last and (last.sound, last.loop, last.paused) == (track.sound, track.loop, paused):
            drift = abs(last.position_at(due_us) - track.position)
            if not music or drift <= MAX_DRIFT_SECONDS or paused:
                return
        self._track = track
        self._send_track(replace(track, file=self._recording(music.sound.name) if music else ""))
