"""What every display's view of the menu has in common."""

from duocade_kit import Screens, ticks
from game_nodes.games.menu.pages import MenuItem
from game_nodes.games.menu.rules import Menu

INVITATION = "Press a button"
BLINK_TICKS = ticks(ms=1500)


def urgent(menu: Menu, screens: Screens) -> str:
    """Give what must be said in place of any note, or ""."""
    if screens.paused:
        return "Link lost" if screens.paused == "link" else "Paused"
    if menu.phase == "demo":
        return (INVITATION, "Demo")[menu.age // BLINK_TICKS % 2]
    return ""


def caption(menu: Menu, screens: Screens) -> str:
    """Give the one line that goes with a preview: the game's title, as a rule."""
    if menu.phase == "demo" and menu.age < BLINK_TICKS and not screens.paused:
        return menu.preview.game.title
    return urgent(menu, screens) or menu.preview.game.title


def in_sight(menu: Menu, room: int) -> list[tuple[int, MenuItem, bool]]:
    """Give the rows that fit round the cursor: each with its number, and whether it is chosen."""
    rows = menu.page.rows
    first = max(min(menu.cursor - (room - 1) // 2, len(rows) - room), 0)
    return [
        (number, rows[number], number == menu.cursor and menu.phase != "demo")
        for number in range(first, min(first + room, len(rows)))
    ]
