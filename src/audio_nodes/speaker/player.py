"""The thread on which the mixer is worked, because SDL makes callers wait while it decodes."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import pygame

from audio_nodes.speaker.device import NoDevice, open_mixer
from audio_nodes.speaker.library import QUICK_SECONDS, Library, Warn
from audio_nodes.speaker.mixer import Mixer
from audio_nodes.speaker.parameters import BUFFER, VOLUME
from duocade_engine import topics
from duocade_engine.clocks import wall_us
from duocade_kit import Sound
from duocade_kit.parameters import Setting

T = TypeVar("T")

FEED_SECONDS = 0.05
MAX_WAITING_SOUNDS = 64


class Player:
    """Opens the device, or raises `NoDevice`. Only `close` ever makes its caller wait."""

    def __init__(
        self, *, volume: float, buffer: int, warn: Warn, now_us: Callable[[], int] = wall_us
    ) -> None:
        open_mixer(buffer)
        self._calls: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._library = Library(warn, ready=self._wake)
        self.mixer = Mixer(self._library, volume, now_us)
        self._working = threading.Lock()  # on the mixer and the library
        self._played: set[Sound] = set()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def listeners(self) -> list[tuple[topics.Topic[Any], Callable[[Any], None]]]:
        """Give each topic that it plays, with what takes a message."""
        return [
            (topics.MUTE, partial(self.tell, self.mixer.mute)),
            (topics.TRACK, partial(self.tell, self.mixer.track)),
            (topics.TONE, partial(self.offer, self.mixer.tone)),
            (topics.EFFECT, partial(self.offer, self.mixer.effect)),
        ]

    def tell(self, method: Callable[[T], None], value: T) -> None:
        """Have one of the mixer's methods called."""
        self._calls.put(partial(method, value))

    def offer(self, method: Callable[..., None], sound: Sound) -> None:
        """Start a sound here and now if that is quick, and else have it started.

        It is dropped if so much is waiting that it would come too late.
        """
        if self._calls.empty() and self._working.acquire(blocking=False):
            try:
                if (clip := self._library.at_hand(sound)) and sound.seconds <= QUICK_SECONDS:
                    method(sound, clip)
                    self._played.add(sound)
                    return
            finally:
                self._working.release()
        if self._calls.qsize() < MAX_WAITING_SOUNDS:
            self.tell(method, sound)

    def close(self) -> None:
        self._closing = True
        self._wake()
        self._thread.join()
        self._library.close()
        self.mixer.mute(True)
        pygame.mixer.quit()

    def _wake(self) -> None:
        self._calls.put(lambda: None)

    def _run(self) -> None:
        while not self._closing:
            call = None
            with suppress(queue.Empty):
                call = self._calls.get(timeout=FEED_SECONDS)
            with self._working:
                if call:
                    call()
                self.mixer.feed()
                while self._played:  # a user may have put a file in its place since
                    self._library.clip(self._played.pop())


def open_player(setting: Setting, warn: Warn) -> Player | None:
    """Open the sound device as the speaker's parameters say, or warn that there is none."""
    try:
        return Player(volume=setting(VOLUME) / 100, buffer=setting(BUFFER), warn=warn)
    except NoDevice as error:
        warn(f"there is no sound device, so play goes on silently ({error})")
        return None
