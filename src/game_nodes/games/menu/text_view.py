"""The menu on a character LCD of 20x4, or as small as 16x2."""

from duocade_kit import Screens, TextLcd, plain
from duocade_kit.signs import slide
from game_nodes.games.menu.page import MenuItem
from game_nodes.games.menu.rules import Menu
from game_nodes.games.menu.wording import (
    caption,
    has_arrows,
    in_sight,
    letter_at,
    sliding,
    spelt,
    urgent,
)

TICKS_A_CELL = 15  # liquid crystal smears at anything much faster


def page(menu: Menu, screens: Screens) -> None:
    screens.text = lcd = TextLcd(*menu.state.config.text_size)
    if menu.phase == "spelling":
        _spelling(menu, lcd)
        return
    rows, title = menu.page.rows, plain(menu.page.title)
    count = f" {menu.cursor + 1}/{len(rows)}" if len(rows) > 1 and menu.phase != "demo" else ""
    lcd.write(0, 0, title)
    if len(title + count) <= lcd.columns:
        lcd.write(lcd.columns - len(count), 0, count)
    for line, (_, row, chosen) in enumerate(in_sight(menu, lcd.rows - 1), 1):
        text = _spread(row, lcd.columns - 1, sliding(menu, chosen))
        lcd.write(0, line, (">" if chosen else " ") + text)
    if note := urgent(menu, screens) or (menu.row.note if menu.phase == "trouble" else ""):
        lcd.write(0, lcd.rows - 1, _fit(note, lcd.columns, menu.age).center(lcd.columns))


def band(menu: Menu, screens: Screens) -> None:
    """Take the top line. The preview keeps the others, if there are enough to make sense of it."""
    if not (heading := caption(menu, screens)):
        return
    columns, rows = size = menu.state.config.text_size
    drawn = screens.text.frame()
    if rows == 2 or menu.preview.game.text_size != size:
        screens.text = TextLcd(*size)
        if len(drawn.lines) < rows and not drawn.glyphs:
            for line, text in enumerate(drawn.lines, rows - len(drawn.lines)):
                screens.text.centre(line, text)
        else:
            screens.text.write(0, 1, _fit(menu.preview.game.about, columns, menu.age))
    title = _fit(heading, columns - 2, menu.age).center(columns - 2)
    screens.text.write(0, 0, f"<{title}>" if has_arrows(menu) else f" {title} ")


def _spelling(menu: Menu, lcd: TextLcd) -> None:
    if lcd.rows > 2:
        lcd.centre(0, plain(menu.page.title))
        lcd.centre(3, menu.row.note)
    lcd.centre(lcd.rows // 2 - 1, spelt(menu))
    before, after = (
        " ".join(letter_at(menu, n) for n in ns) for ns in (range(-9, 0), range(1, 10))
    )
    letter = f"[{letter_at(menu, 0)}]"
    left = (lcd.columns - len(letter)) // 2
    lcd.write(0, lcd.rows // 2, (before[-left:] + letter + after)[: lcd.columns])


def _spread(row: MenuItem, width: int, age: int) -> str:
    """Put a label on the left and its value on the right. The longer gives way."""
    if not row.value:
        return _fit(row.label, width, age)
    value = _fit(row.value, max(width - 1 - len(plain(row.label)), width // 2), age)
    room = width - 1 - len(value)
    return f"{_fit(row.label, room, age):{room}} {value}"


def _fit(text: str, width: int, age: int) -> str:
    text = plain(text)
    return text[slide(len(text) - width, age, TICKS_A_CELL) :][:width]
