"""What the speaker plays: the music, one tone, and effects over both."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

import pygame

from audio_nodes.speaker.clips import Clip
from audio_nodes.speaker.device import EFFECT_CHANNELS, TONE_CHANNEL, TRACK_CHANNEL
from audio_nodes.speaker.library import Library
from audio_nodes.speaker.voice import Voice
from audio_nodes.synth import RATE
from duocade_engine.messages.sounds import Track
from duocade_kit import Sound

TOLERANCE_SECONDS = 0.025  # a jump in the music is worse than being out by this much
FARTHEST_SECONDS = 1e9


class Mixer:
    """Call it from one thread at a time, and call `feed` after each change and every so often."""

    def __init__(self, library: Library, volume: float, now_us: Callable[[], int]) -> None:
        self._library, self._now_us = library, now_us
        self._music = Voice(TRACK_CHANNEL, volume)
        self._tone = Voice(TONE_CHANNEL, volume)
        self._effects = [Voice(channel, volume) for channel in EFFECT_CHANNELS]  # oldest first
        self._track = Track()  # as last told
        self._joined = Track()  # as it was when the music last started
        self._muted = False

    def effect(self, sound: Sound, clip: Future[Clip] | None = None) -> None:
        if not self._muted:
            voice = next((voice for voice in self._effects if not voice.busy), self._effects[0])
            self._effects.remove(voice)
            self._effects.append(voice)
            self._start(voice, clip or self._library.clip(sound))

    def tone(self, sound: Sound, clip: Future[Clip] | None = None) -> None:
        if not self._muted:
            self._start(self._tone, clip or self._library.clip(sound))

    def track(self, track: Track) -> None:
        self._track = track
        if not self._in_step(track):
            self._join()

    def mute(self, muted: bool) -> None:
        if muted != self._muted:
            self._muted = muted
            for voice in (self._tone, *self._effects):
                voice.stop()
            self._join()

    def feed(self) -> None:
        if not self._track.paused:
            for voice in (self._tone, *self._effects, self._music):
                voice.feed()

    def _start(self, voice: Voice, clip: Future[Clip]) -> None:
        voice.play(clip)
        if not self._track.paused:
            voice.feed()

    def _in_step(self, track: Track) -> bool:
        joined, now_us = self._joined, self._now_us()
        return (
            replace(track, position=joined.position, stamp_us=joined.stamp_us) == joined
            and abs(track.position_at(now_us) - joined.position_at(now_us)) <= TOLERANCE_SECONDS
        )

    def _join(self) -> None:
        self._joined = track = self._track
        self._music.stop()
        if track.paused:
            pygame.mixer.pause()
        else:
            pygame.mixer.unpause()
        if track.sound and not self._muted:
            clip = self._library.clip(track.sound, track.file)
            self._music.play(clip, clock=self._frame_now, loop=track.loop)

    def _frame_now(self) -> int:
        seconds = self._joined.position_at(self._now_us())
        return round(min(max(seconds, -FARTHEST_SECONDS), FARTHEST_SECONDS) * RATE)
