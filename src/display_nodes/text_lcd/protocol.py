"""The least that an HD44780 must be sent. At 100 kHz, each byte for it takes about 2.3 ms."""

import re
from typing import NamedTuple

from duocade_kit import GLYPHS, TextFrame

GLYPH_ROWS = 8

# Both character ROMs, A00 and A02, agree with ASCII on all that a `TextFrame` may hold.
_CODES = str.maketrans({glyph: slot for slot, glyph in enumerate(GLYPHS)})


class Glyph(NamedTuple):
    slot: int
    rows: bytes


class Run(NamedTuple):
    row: int
    column: int
    codes: bytes


def fitted(text: TextFrame, columns: int, rows: int) -> TextFrame:
    """Centre a smaller frame on the glass. Of a larger one, keep the top left."""
    above = [""] * ((rows - len(text.lines)) // 2)
    margin = " " * ((columns - len(text.lines[0])) // 2)
    lines = [*above, *text.lines, *[""] * rows][:rows]
    return TextFrame(tuple((margin + line).ljust(columns)[:columns] for line in lines), text.glyphs)


def is_cut(text: TextFrame, columns: int, rows: int) -> bool:
    """Tell whether anything that it says falls outside the glass."""
    outside = (*text.lines[rows:], *(line[columns:] for line in text.lines))
    return bool("".join(outside).strip())


class Mirror:
    """Knows what a newly cleared LCD holds from then on."""

    def __init__(self, columns: int, rows: int) -> None:
        self._size = columns, rows
        self._lines = [b" " * columns] * rows
        self._glyphs: dict[int, bytes] = {}

    def changes(self, text: TextFrame) -> list[Glyph | Run]:
        """Give what must be sent for it to show `text`, and take that as sent."""
        changes: list[Glyph | Run] = []
        for slot in range(len(text.glyphs) // GLYPH_ROWS):
            rows = text.glyphs[slot * GLYPH_ROWS : (slot + 1) * GLYPH_ROWS]
            if self._glyphs.get(slot) != rows:
                self._glyphs[slot] = rows
                changes.append(Glyph(slot, rows))
        for row, line in enumerate(fitted(text, *self._size).lines):
            codes = line.translate(_CODES).encode("ascii")
            differs = bytes(old != new for old, new in zip(self._lines[row], codes, strict=True))
            # Moving the cursor costs a byte, so it never pays to write a cell that is right.
            for run in re.finditer(b"\1+", differs):
                changes.append(Run(row, run.start(), codes[run.start() : run.end()]))
            self._lines[row] = codes
        return changes
