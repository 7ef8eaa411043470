"""The thread on which the mixer is worked, because SDL makes callers wait while it decodes."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import pygame

from audio_nodes.speaker.device import open_mixer
from audio_nodes.speaker.library import Library, Warn
from audio_nodes.speaker.mixer import Mixer
from duocade_bus.clocks import wall_us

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
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def tell(self, method: Callable[[T], None], value: T) -> None:
        """Have one of the mixer's methods called."""
        self._calls.put(partial(method, value))

    def offer(self, method: Callable[[T], None], value: T) -> None:
        """Do likewise, unless so much is waiting that the sound would come too late."""
        if self._calls.qsize() < MAX_WAITING_SOUNDS:
            self.tell(method, value)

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
            with suppress(queue.Empty):
                self._calls.get(timeout=FEED_SECONDS)()
            self.mixer.feed()
