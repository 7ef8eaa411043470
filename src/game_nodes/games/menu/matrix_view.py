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
from game_nodes.games.menu.pages import HEADING
from game_nodes.games.menu.rules import Menu
from game_nodes.games.menu.wording import caption, in_sight, urgent

ACCENTS = (YELLOW, GREEN, MAGENTA, CYAN, RED)  # each game has one, by its place
TOP, ROW, FOOT = 12, 7, 56
WAVE_TICKS = 20  # the colours run through the heading


def page(menu: Menu, screens: Screens) -> None:
    canvas, accent = screens.matrix, _accent(menu.place)
    canvas.fill(0, 0, 64, 64, BLACK)
    if menu.page.title == HEADING:
        pixels.heading(canvas, 5, 1, lambda place: _accent(place - menu.now // WAVE_TICKS))
    else:
        Strip(canvas, 1, 3, 62).write(menu.page.title, accent, menu.age, centred=True)
    canvas.fill(0, TOP - 2, 64, 1, accent)

    rows = in_sight(menu, (FOOT - TOP) // ROW)
    for line, (number, row, chosen) in enumerate(rows):
        y = TOP + line * ROW
        if chosen:
            canvas.fill(0, y, 63, ROW, BLUE)
            canvas.fill(0, y, 1, ROW, WHITE)
        resting = _accent(number) if menu.phase == "opening" else CYAN
        colours = WHITE if chosen else resting, YELLOW
        Strip(canvas, 2, y + 1, 60).spread(row.label, row.value, colours, menu.age if chosen else 0)
    shown = range(rows[0][0], rows[-1][0] + 1)
    pixels.scroll_bar(canvas, TOP, FOOT - TOP - 1, shown, len(menu.page.rows), WHITE)
    if len(rows) < (FOOT - TOP) // ROW and menu.row.status:
        Strip(canvas, 1, FOOT - 7, 62).write(menu.row.status, WHITE, centred=True)

    canvas.fill(0, FOOT, 64, 1, accent)
    note = urgent(menu, screens) or menu.row.note
    Strip(canvas, 1, FOOT + 2, 62).write(note, WHITE, menu.age, centred=True)


def band(menu: Menu, screens: Screens) -> None:
    text = caption(menu, screens)
    pixels.band(screens.matrix, text, menu.age, (WHITE, BLUE), arrows=menu.phase == "opening")


def _accent(place: int) -> int:
    return ACCENTS[place % len(ACCENTS)]
