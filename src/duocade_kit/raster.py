"""Turns a canvas's strokes into bytes.

It copies runs of dots, since numpy's cost for each call outweighs pictures as small as these. A
one-bit picture is quicker still as one long integer, in which a stroke is a shift and a mask.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from duocade_kit.sprite import BLACK, Sprite

# x, y, width and height; the sprite, or None for a plain box; its colour, or None for its own.
Stroke = tuple[int, int, int, int, Sprite | None, int | None]
# Gives the bytes for one dot of a colour.
Ink = Callable[[int], bytes]

_SOLID = re.compile(b"\1+")
# For each byte of a one-bit picture, its eight dots as the bytes of one number.
_DOTS = (-np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little")).view(np.uint64)


@dataclass(unsafe_hash=True, slots=True)
class Layer:
    """Strokes, and the columns from and up to which they show."""

    strokes: tuple[Stroke, ...]
    first: int
    stop: int
    # A picture's size, and `_layer_bits` for it. A layer may be laid over many pictures.
    bits: tuple[tuple[int, int], int, int] | None = field(default=None, compare=False)


def rgb8(colour: int) -> bytes:
    return colour.to_bytes(4, "big")[1:]


def uint32(colour: int) -> bytes:
    return colour.to_bytes(4, "little")


@lru_cache(maxsize=4)
def raster(layers: tuple[Layer, ...], width: int, height: int, ink: Ink) -> bytes:
    depth = len(ink(BLACK))
    pitch = width * depth
    picture = bytearray(pitch * height)
    view = memoryview(picture)
    for layer in layers:
        first, stop = layer.first, layer.stop
        for x, y, across, down, sprite, colour in layer.strokes:
            if first <= x < x + across <= stop and 0 <= y < y + down <= height:
                part = (0, 0, across, down)
            else:
                part = (max(first - x, 0), max(-y, 0), min(stop - x, across), min(height - y, down))
                if part[0] >= part[2] or part[1] >= part[3]:
                    continue
            corner = y * pitch + x * depth
            for begin, end, dots in _runs(sprite, colour, part, pitch, ink):
                view[corner + begin : corner + end] = dots
    return bytes(picture)


def raster_mono(layers: tuple[Layer, ...], width: int, height: int) -> bytes:
    """Return 255 for each dot of any colour but black, and 0 for the rest."""
    picture, size = 0, (width, height)  # bit 0 is the top left
    for layer in layers:
        if not layer.bits or layer.bits[0] != size:
            layer.bits = size, *_layer_bits(layer.strokes, layer.first, layer.stop, width, height)
        _, lit, dark = layer.bits
        picture = (picture ^ picture & dark if dark else picture) | lit
    packed = np.frombuffer(picture.to_bytes(-(-width * height // 8), "little"), np.uint8)
    return _DOTS.take(packed).tobytes()[: width * height]


@lru_cache(maxsize=16)
def _layer_bits(
    strokes: tuple[Stroke, ...], first: int, stop: int, width: int, height: int
) -> tuple[int, int]:
    """Return the dots that a layer leaves lit, and those that it darkens in the layers under it."""
    lights = darkens = 0
    for x, y, across, down, sprite, colour in strokes:
        left = top = 0
        if not (first <= x < x + across <= stop and 0 <= y < y + down <= height):
            left, top = max(first - x, 0), max(-y, 0)
            across, down = min(stop - x, across), min(height - y, down)
            if left >= across or top >= down:
                continue
        lit, dark = _bits(sprite, colour, left, top, across, down, width)
        corner = (y + top) * width + x + left
        lights |= lit << corner
        if dark:
            darkens |= (dark := dark << corner)
            lights ^= lights & dark
    return lights, darkens


@lru_cache(maxsize=2048)
def _bits(
    sprite: Sprite | None,
    colour: int | None,
    left: int,
    top: int,
    right: int,
    bottom: int,
    width: int,
) -> tuple[int, int]:
    """Return the dots that part of a stroke lights and darkens, from that part's top left."""
    solid, lit = np.zeros((2, bottom - top, width), np.bool_)
    part = slice(top, bottom), slice(left, right)
    solid[:, : right - left] = sprite.mask[part] if sprite else True
    lit[:, : right - left] = sprite.colours[part] if sprite and colour is None else bool(colour)
    packed = (np.packbits(dots, bitorder="little") for dots in (solid & lit, solid & ~lit))
    lights, darkens = (int.from_bytes(each.tobytes(), "little") for each in packed)
    return lights, darkens


@lru_cache(maxsize=512)
def _runs(
    sprite: Sprite | None, colour: int | None, part: tuple[int, ...], pitch: int, ink: Ink
) -> list[tuple[int, int, bytes]]:
    """Return the bytes for part of a stroke, with where they go, counted from its top left."""
    left, top, right, bottom = part
    depth, runs = len(ink(BLACK)), []
    for y in range(top, bottom):
        for first, stop in _stretches(sprite, y, left, right) if sprite else [(left, right)]:
            if sprite and colour is None:
                dots = b"".join(map(ink, sprite.colours[y, first:stop].tolist()))
            else:
                dots = ink(colour or BLACK) * (stop - first)
            runs.append((y * pitch + first * depth, y * pitch + stop * depth, dots))
    return runs


def _stretches(sprite: Sprite, y: int, left: int, right: int) -> list[tuple[int, int]]:
    """Return the start and end columns of each opaque part of a row."""
    return [each.span() for each in _SOLID.finditer(sprite.mask[y].tobytes(), left, right)]
