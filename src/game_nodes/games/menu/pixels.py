"""What the menu draws on both of the displays that are made of pixels."""

from collections.abc import Callable

from duocade_kit import BLACK, LARGE, Canvas, Sprite, Strip
from game_nodes.games.menu.pages import HEADING

LEFT, RIGHT = Sprite("..# .## ### .## ..#"), Sprite("#.. ##. ### ##. #..")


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
