"""One of the mixer's channels, fed with a clip a block at a time."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
import pygame

from audio_nodes.speaker.clips import Clip
from audio_nodes.speaker.device import Frames
from audio_nodes.synth import EDGE_SECONDS, RATE

BLOCK = RATE // 2  # one plays while the next waits, so the feeder may stall for this long
FADE_IN = np.linspace(0, 1, round(EDGE_SECONDS * RATE))[:, np.newaxis]
SILENCE = np.zeros((64, 2), np.int16)

Clock = Callable[[], int]  # gives the frame that should be heard now


class Voice:
    def __init__(self, channel: int, volume: float) -> None:
        self._channel = pygame.mixer.Channel(channel)
        self._volume = volume
        self._clip: Future[Clip] | None = None  # None once all of it is with the mixer
        self._clock: Clock | None = None
        self._loop = False
        self._next = 0
        # If the channel has the last reference to a block with another queued behind it,
        # pygame frees that block twice.
        self._chunks: deque[pygame.mixer.Sound] = deque(maxlen=4)

    @property
    def busy(self) -> bool:
        return self._clip is not None or self._sounding

    @property
    def _sounding(self) -> bool:
        # `get_busy` is false for a moment between one block and the next.
        return self._channel.get_sound() is not None

    def play(self, clip: Future[Clip], *, clock: Clock | None = None, loop: bool = False) -> None:
        """Cut off what was playing. The clip starts where the clock says, or at its beginning."""
        self.stop()
        self._clip, self._clock, self._loop, self._next = clip, clock, loop, 0

    def stop(self) -> None:
        self._clip = None
        if self._sounding:
            # Only playing empties a channel's queue: stopping would start the next block.
            self._channel.play(self._chunk(SILENCE), loops=-1)
            self._channel.stop()

    def feed(self) -> None:
        """Start the clip if it is ready, and see that a block waits behind the one that plays."""
        if not self._clip or not self._clip.done():
            return
        if self._clip.cancelled():
            self._clip = None
            return
        clip = self._clip.result()
        if not self._sounding:
            frames = self._join(clip, self._clock) if self._clock else self._block(clip)
            if len(frames):
                self._channel.play(self._chunk(frames))
        if self._channel.get_queue() is None and len(frames := self._block(clip)):
            self._channel.queue(self._chunk(frames))
        if not self._loop and self._next >= clip.length:
            self._clip = None

    def _join(self, clip: Clip, clock: Clock) -> Frames:
        """Give the block that begins now, less the time that it took to make."""
        self._next = first = clock()
        frames = self._block(clip)
        frames = frames[min(max(clock() - first, 0), BLOCK // 2) :]
        edge = frames[: len(FADE_IN)]
        edge[:] = edge * FADE_IN[: len(edge)]
        return frames

    def _block(self, clip: Clip) -> Frames:
        count = BLOCK if self._loop else min(max(clip.length - self._next, 0), BLOCK)
        self._next += count
        return clip.read(self._next - count, count, loop=self._loop)

    def _chunk(self, frames: Frames) -> pygame.mixer.Sound:
        chunk = pygame.mixer.Sound(buffer=frames.tobytes())
        chunk.set_volume(self._volume)
        self._chunks.append(chunk)
        return chunk
