"""The cabinet's own words: a line over a game's picture, or a notice in its place."""

from collections.abc import Sequence

from duocade_kit import (
    BLACK,
    BLUE,
    CYAN,
    LARGE,
    WHITE,
    YELLOW,
    Canvas,
    Display,
    Frame,
    Screens,
    Sprite,
    Strip,
    TextLcd,
    draw_card,
    plain,
)
from duocade_kit.signs import slide

LEFT, RIGHT = Sprite("..# .## ### .## ..#"), Sprite("#.. ##. ### ##. #..")
MATRIX_COLOURS, LCD_COLOURS = (WHITE, BLUE), (BLACK, WHITE)  # of the letters, and behind them
TICKS_A_CELL = 15  # liquid crystal smears at anything much faster


def draw_banner(screens: Screens, text: str, age: int, *, arrows: bool = False) -> None:
    """Draw the line on each display. `arrows` say that it is one of a list."""
    on_pixels(screens.matrix, text, age, MATRIX_COLOURS, arrows=arrows)
    on_pixels(screens.lcd, text, age, LCD_COLOURS, arrows=arrows)
    on_text(screens.text, text, age, arrows=arrows)


def notice(displays: Sequence[Display], text_size: tuple[int, int], *lines: str) -> Frame:
    """Return screens with only these lines, of up to 16 characters each."""
    screens = Screens(displays, text_size=text_size)
    for row, line in enumerate(lines):
        top = 34 - 6 * len(lines) + 12 * row
        screens.text.centre(row, line)
        Strip(screens.matrix, 0, top, 64).write(line, CYAN, 0, centred=True)
        Strip(screens.lcd, 0, top, 128, LARGE).write(line, CYAN, 0, centred=True)
    return screens.frame()


def on_pixels(
    canvas: Canvas, text: str, age: int, colours: tuple[int, int], *, arrows: bool
) -> None:
    width = canvas.width
    canvas.fill(0, 0, width, 8, BLACK)
    canvas.fill(0, 0, width, 7, colours[1])
    Strip(canvas, 4, 1, width - 8).write(text, colours[0], age, centred=True)
    if arrows:
        canvas.sprite(0, 1, LEFT, colours[0])
        canvas.sprite(width - 3, 1, RIGHT, colours[0])


def on_text(lcd: TextLcd, text: str, age: int, *, arrows: bool) -> None:
    title = fit_text(text, lcd.columns - 2, age).center(lcd.columns - 2)
    lcd.write(0, 0, f"<{title}>" if arrows else f" {title} ")


def fit_text(text: str, width: int, age: int) -> str:
    """Return the part of a line that is in sight on a text LCD. A long line slides."""
    text = plain(text)
    return text[slide(len(text) - width, age, TICKS_A_CELL) :][:width]


def draw_progress(screens: Screens, done: int, total: int) -> None:
    """Draw a bar along the lower edge of the line."""
    for canvas in (screens.matrix, screens.lcd):
        canvas.fill(0, 7, max(canvas.width * done // total, 1), 1, CYAN)


def draw_count(screens: Screens, number: int) -> None:
    """Draw a countdown on a small card, so that the picture can still be seen."""
    for canvas in (screens.matrix, screens.lcd):
        middle = canvas.width // 2
        draw_card(canvas, middle - 6, 25, 13, 13, YELLOW)
        canvas.text(middle, 28, number, font=LARGE, align="centre")
