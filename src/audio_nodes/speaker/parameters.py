"""The speaker node's parameters."""

from duocade_kit import Number, Text

VOLUME = Number("volume", 70, "the loudness, in per cent", low=0, high=100)
BUFFER = Number(
    "buffer",
    512,
    "samples that the mixer makes at a time: more if it crackles, fewer for less delay",
    low=128,
    high=8192,
)
DEVICE = Text(
    "device", "", "part of the sound device's name, such as USB; empty for the system's default"
)
PARAMETERS = (VOLUME, BUFFER, DEVICE)
