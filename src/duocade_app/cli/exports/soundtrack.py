"""A match as a WAV file: its music, tones and effects, mixed as the speaker mixes them."""

import wave
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO

import numpy as np

from audio_nodes.synth import RATE, limit, render
from audio_nodes.waves import Samples
from duocade_engine.journal.playback import Playback
from duocade_kit import SECOND_US, TICKS_PER_SECOND, Tick
from duocade_kit.sounds import Music

SAMPLES_PER_TICK = RATE // TICKS_PER_SECOND
MAX_TICKS = 2**32 // (2 * SAMPLES_PER_TICK) - 1  # a WAV file counts its bytes in 32 bits


class _Mix:
    """It runs on the rules' clock, so a pause holds every sound where it is."""

    def __init__(self) -> None:
        self._render = lru_cache(64)(render)
        self._effects: list[Samples] = []  # what is left of each
        self._tone = self._track = np.zeros(0, np.float32)
        self._music: Music | None = None

    def tick(self, tick: Tick) -> Samples:
        self._effects += [self._render(sound) for sound in tick.effects]
        if tick.tones:
            self._tone = self._render(tick.tones[-1])
        mix = self._music_of(tick)
        for rest in (self._tone, *self._effects):
            mix[: len(rest)] += rest[:SAMPLES_PER_TICK]
        self._tone = self._tone[SAMPLES_PER_TICK:]
        self._effects = [r[SAMPLES_PER_TICK:] for r in self._effects if len(r) > SAMPLES_PER_TICK]
        return limit(mix)

    def _music_of(self, tick: Tick) -> Samples:
        mix, music = np.zeros(SAMPLES_PER_TICK, np.float32), tick.music
        if music and music is not self._music:
            self._music, self._track = music, self._render(music.sound)
        if music and len(self._track):
            first = tick.number * SAMPLES_PER_TICK - round(music.began_us * RATE / SECOND_US)
            places = np.arange(first, first + SAMPLES_PER_TICK)
            sounding = (places >= 0) & (music.loop | (places < len(self._track)))
            mix[sounding] = self._track[places[sounding] % len(self._track)]
        return mix


def samples(playback: Playback, last: int) -> Iterator[Samples]:
    """Give each tick's sound, from where the match stands to that tick."""
    mix = _Mix()
    while playback.match.ticks < last:
        tick = playback.step()
        resting = playback.match.paused or playback.match.left
        yield np.zeros(SAMPLES_PER_TICK, np.float32) if resting else mix.tick(tick)


def write_soundtrack(file: IO[bytes], blocks: Iterable[Samples]) -> None:
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        for block in blocks:
            sound.writeframesraw((block * 32767).astype(np.int16).tobytes())
