"""The waveforms, as tables that hold no partial too high for the sample rate."""

import random
from functools import cache

import numpy as np
from numpy.typing import NDArray

from duocade_kit.sounds import Wave

Samples = NDArray[np.float32]

BRIGHTEST_HZ = 12_000  # partials above this only add harshness
MAX_PARTIALS = 128
CYCLE_SIZE = 4096
NOISE_CYCLES, NOISE_CYCLE_SIZE = 8192, 32
NOISE_OCTAVES = 0.6  # the standard deviation of its band
NOISE_RMS = 0.45


def oscillate(wave: Wave, cycles: NDArray[np.float64], *, highest: float, rate: int) -> Samples:
    """Read a wave at these phases, for a note whose pitch goes no higher than `highest`."""
    if wave == "noise":
        table, places = _noise(int(min(rate / 2 / highest, 4))), cycles * NOISE_CYCLE_SIZE
    else:
        room = min(BRIGHTEST_HZ, rate / 2) / highest
        partials = int(min(max(room, 1), MAX_PARTIALS))
        table, places = _cycle(wave, partials), cycles * CYCLE_SIZE
    whole = places.astype(np.int64)
    between = (places - whole).astype(np.float32)
    whole &= len(table) - 2  # a table is a power of two long, and then its first value again
    before = table[whole]
    samples: Samples = before + (table[whole + 1] - before) * between
    return samples


@cache
def _cycle(wave: Wave, partials: int) -> Samples:
    n = np.arange(1, partials + 1)
    strengths = {
        "sine": 1.0 * (n == 1),
        "square": n % 2 / n,
        "triangle": n % 2 * (-1.0) ** (n // 2) / n**2,
        "saw": -((-1.0) ** n) / n,
    }[wave]
    # Lanczos's factors take the ringing off the corners.
    spectrum = np.append(0, -1j * strengths * np.sinc((n - 1) / partials))
    cycle = np.fft.irfft(spectrum, CYCLE_SIZE)
    return _closed(cycle / np.abs(cycle).max())


@cache
def _noise(partials: int) -> Samples:
    pitches = np.arange(1, NOISE_CYCLES * partials + 1) / NOISE_CYCLES
    strengths = np.exp(-((np.log2(pitches) / NOISE_OCTAVES) ** 2) / 2)
    dice = random.Random(0)  # the same in every Python, and numpy's own is slow to load
    turns = np.array([dice.random() for _ in pitches])
    spectrum = np.append(0, strengths * np.exp(2j * np.pi * turns))
    noise = np.fft.irfft(spectrum, NOISE_CYCLES * NOISE_CYCLE_SIZE)
    return _closed(noise * NOISE_RMS / noise.std())


def _closed(table: NDArray[np.floating]) -> Samples:
    return np.append(table, table[0]).astype(np.float32)
