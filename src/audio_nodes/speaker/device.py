"""Opens the sound device."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from audio_nodes.synth import RATE

Frames = NDArray[np.int16]  # a row a moment: left, right

TRACK_CHANNEL, TONE_CHANNEL = 0, 1
EFFECT_CHANNELS = range(2, 18)
STDERR = 2


class NoDevice(Exception):
    """There is nothing to play on."""


def open_mixer(buffer: int) -> None:
    """Start the mixer alone: the rest of pygame belongs to the window."""
    try:
        with _hushed():
            pygame.mixer.init(RATE, -16, 2, buffer, allowedchanges=0)
    except pygame.error as error:
        raise NoDevice(str(error)) from None
    pygame.mixer.set_num_channels(EFFECT_CHANNELS.stop)


@contextmanager
def _hushed() -> Iterator[None]:
    """Keep ALSA from printing a dozen lines about each card that it does not find."""
    kept = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
