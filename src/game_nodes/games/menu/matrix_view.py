"""The menu on the 64x64 matrix, in the eight colours that any panel has."""

from duocade_kit import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    Screens,
    Strip,
)
from game_nodes.games.menu import pixels
from game_nodes.games.menu.layout import MATRIX_ROWS
from game_nodes.games.menu.page import HEADING
from game_nodes.games.menu.rules import Menu
from game_nodes.games.menu.wording import in_sight, sliding, urgent

ACCENTS = (YELLOW, GREEN, MAGENTA, CYAN, RED)  # each game has one, by its place
(TOP, ROW, ROWS), FOOT = MATRIX_ROWS, 56
WAVE_TICKS = 20  # the colours run through the heading


def page(menu: Menu, screens: Screens) -> None:
    canvas, accent = screens.matrix, _accent(menu.place)
    canvas.fill(0, 0, 64, 64, BLACK)
    if menu.page.title == HEADING:
        pixels.heading(canvas, 5, 1, lambda place: _accent(place - menu.now // WAVE_TICKS))
    else:
        Strip(canvas, 1, 3, 62).write(menu.page.title, accent, menu.age, centred=True)
    canvas.fill(0, TOP - 2, 64, 1, accent)

    canvas.fill(0, FOOT, 64, 1, accent)
    # A status has no line of its own here, so it leads the note.
    note = urgent(menu, screens) or ". ".join(filter(None, (menu.row.status, menu.row.note)))
    Strip(canvas, 1, FOOT + 2, 62).write(note, WHITE, menu.age, centred=True)
    if menu.phase == "spelling":
        pixels.spelling(canvas, menu, (WHITE, YELLOW, CYAN))
        return
    rows = in_sight(menu, ROWS)
    for line, (number, row, chosen) in enumerate(rows):
        y = TOP + line * ROW
        if chosen:
            canvas.fill(0, y, 63, ROW, BLUE)
            canvas.fill(0, y, 1, ROW, WHITE)
        resting = _accent(number) if menu.phase == "opening" else CYAN
        colours = WHITE if chosen else resting, YELLOW
        Strip(canvas, 2, y + 1, 60).spread(row.label, row.value, colours, sliding(menu, chosen))
    shown = range(rows[0][0], rows[-1][0] + 1)
    pixels.scroll_bar(canvas, TOP, FOOT - TOP - 1, shown, len(menu.page.rows), WHITE)


def band(menu: Menu, screens: Screens) -> None:
    pixels.band(screens.matrix, menu, screens, (WHITE, BLUE))


def _accent(place: int) -> int:
    return ACCENTS[place % len(ACCENTS)]
