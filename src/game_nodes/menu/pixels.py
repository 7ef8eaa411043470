"""Lines and rows for the two displays that are made of pixels."""

from collections.abc import Callable
from dataclasses import dataclass

from duocade_kit import BLACK, LARGE, SMALL, Canvas, Font, Sprite
from game_nodes.menu.pages import HEADING, Row
from game_nodes.menu.wording import slide

TICKS_A_PIXEL = 2
GAP = 4
LEFT, RIGHT = Sprite("..# .## ### .## ..#"), Sprite("#.. ##. ### ##. #..")


@dataclass(frozen=True)
class Strip:
    """Room for one line of text. What is too long slides to show its end as `age` grows."""

    canvas: Canvas
    x: int
    y: int
    width: int
    font: Font = SMALL

    def write(self, text: str, colour: int, age: int = 0, *, centred: bool = False) -> None:
        line = self.font.line(text)
        spare = self.width - line.width
        start = spare // 2 if centred and spare > 0 else -slide(-spare, age, TICKS_A_PIXEL)
        window = Canvas(self.width, line.height)
        place = self.canvas.pixels[self.y : self.y + line.height, self.x : self.x + self.width]
        window.pixels = place  # a view, so that the line is cut off at the strip's ends
        window.sprite(start, 0, line, colour)

    def row(self, row: Row, colours: tuple[int, int], age: int) -> None:
        """Write a label on the left and its value on the right. The longer gives way."""
        label = self.font.width(row.label)
        value = self.font.width(row.value) if row.value else -GAP
        value = min(value, max(self.width - GAP - label, self.width // 2))
        self._part(0, self.width - GAP - value).write(row.label, colours[0], age)
        if row.value:
            self._part(self.width - value, value).write(row.value, colours[1], age)

    def _part(self, x: int, width: int) -> "Strip":
        return Strip(self.canvas, self.x + x, self.y, width, self.font)


def heading(canvas: Canvas, left: int, top: int, colour_at: Callable[[int], int]) -> None:
    """Write the cabinet's name in bold, each letter in the colour for its place."""
    for place, letter in enumerate(HEADING):
        for x in (left + place * 8, left + place * 8 + 1):
            canvas.text(x, top, letter, colour_at(place), font=LARGE)


def scroll_bar(canvas: Canvas, top: int, height: int, shown: range, rows: int, colour: int) -> None:
    """Mark on the right edge which part of a long list is in sight."""
    if len(shown) < rows:
        start, end = (height * row // rows for row in (shown.start, shown.stop))
        canvas.fill(canvas.width - 1, top + start, 1, end - start, colour)


def band(canvas: Canvas, text: str, age: int, colours: tuple[int, int], *, arrows: bool) -> None:
    """Put a line where a game has its score, with arrows if there are others to each side."""
    width = canvas.width
    canvas.fill(0, 0, width, 8, BLACK)
    canvas.fill(0, 0, width, 7, colours[1])
    Strip(canvas, 4, 1, width - 8).write(text, colours[0], age, centred=True)
    if arrows:
        canvas.sprite(0, 1, LEFT, colours[0])
        canvas.sprite(width - 3, 1, RIGHT, colours[0])
