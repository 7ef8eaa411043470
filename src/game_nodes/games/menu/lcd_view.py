"""The menu on the 128x64 one-bit LCD."""

from duocade_kit import BLACK, LARGE, SMALL, WHITE, Screens, Strip
from game_nodes.games.menu import pixels
from game_nodes.games.menu.layout import LCD_ROWS
from game_nodes.games.menu.page import HEADING
from game_nodes.games.menu.rules import Menu
from game_nodes.games.menu.wording import in_sight, sliding, urgent

INK, PAPER = WHITE, BLACK
(TOP, ROW, ROWS), FOOT = LCD_ROWS, 57


def page(menu: Menu, screens: Screens) -> None:
    canvas = screens.lcd
    canvas.fill(0, 0, 128, 64, PAPER)
    status = menu.row.status
    if menu.page.title == HEADING:
        pixels.heading(canvas, 1, 1, lambda place: INK)
    else:
        Strip(canvas, 1, 0, 125 - SMALL.width(status), LARGE).write(menu.page.title, INK, menu.age)
    canvas.text(127, 2, status, align="right")
    canvas.fill(0, TOP - 2, 128, 1)

    canvas.fill(0, FOOT, 128, 1)
    note = urgent(menu, screens) or menu.row.note
    Strip(canvas, 1, FOOT + 2, 126).write(note, INK, menu.age, centred=True)
    if menu.phase == "spelling":
        pixels.spelling(canvas, menu, (INK, INK, INK))
        return
    rows = in_sight(menu, ROWS)
    for line, (_, row, chosen) in enumerate(rows):
        y, ink = TOP + line * ROW, PAPER if chosen else INK
        if chosen:
            canvas.fill(0, y, 126, ROW)
            canvas.sprite(2, y + 2, pixels.RIGHT, PAPER)
        age = sliding(menu, chosen)
        Strip(canvas, 8, y + 1, 116, LARGE).spread(row.label, row.value, (ink, ink), age)
    shown = range(rows[0][0], rows[-1][0] + 1)
    pixels.scroll_bar(canvas, TOP, ROWS * ROW, shown, len(menu.page.rows), INK)


def band(menu: Menu, screens: Screens) -> None:
    pixels.band(screens.lcd, menu, screens, (PAPER, INK))
