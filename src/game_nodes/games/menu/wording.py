"""What every display's view of the menu has in common."""

from duocade_kit import Screens, plain, ticks
from game_nodes.games.menu import layout, score_pages
from game_nodes.games.menu.page import MenuItem
from game_nodes.games.menu.rules import Menu

INVITATION = "Press a button"
BLINK_TICKS = ticks(ms=1500)
HINT_TICKS = ticks(seconds=3)  # for which a line stands over a replay, after a move


def urgent(menu: Menu, screens: Screens) -> str:
    """Give what must be said in place of any note, or ""."""
    if screens.paused:
        return "Link lost" if screens.paused == "link" else "Paused"
    if menu.phase == "countdown":
        return f"Unranked: {menu.seconds_left}"
    if menu.phase == "demo":
        replay, game = menu.replay, menu.state.games[menu.place]
        who = score_pages.credit(game, replay.score) if replay and replay.playback else "Demo"
        return (INVITATION, who)[menu.age // BLINK_TICKS % 2]
    return ""


def caption(menu: Menu, screens: Screens) -> str:
    """Give the one line that goes over a preview, or "" to leave it clear."""
    if menu.phase == "replay" and not screens.paused:
        return menu.row.label if menu.age < HINT_TICKS else ""
    if menu.phase == "demo" and menu.age < BLINK_TICKS and not screens.paused:
        return menu.page.title
    return urgent(menu, screens) or menu.preview.game.title


def has_arrows(menu: Menu) -> bool:
    """Tell whether that line is one of a list."""
    return menu.phase in ("opening", "replay")


def in_sight(menu: Menu, room: int) -> list[tuple[int, MenuItem, bool]]:
    """Give the rows that fit round the cursor: each with its number, and whether it is chosen."""
    rows = menu.page.rows
    first = layout.first_in_sight(menu.cursor, len(rows), room)
    return [
        (number, rows[number], number == menu.cursor and menu.phase != "demo")
        for number in range(first, min(first + room, len(rows)))
    ]


def spelt(menu: Menu) -> str:
    """Give the name so far, and a blinking mark where it goes on."""
    return plain(menu.page.spelt) + ("_" if menu.now % 40 < 28 else " ")


def letter_at(menu: Menu, offset: int) -> str:
    """Give what is that far from the cursor, on the page that spells a name."""
    label = menu.page.rows[(menu.cursor + offset) % len(menu.page.rows)].label
    return "_" if label == " " else label


def sliding(menu: Menu, chosen: bool) -> int:
    """Give the age by which a row that is too long slides. In a table to be read, all rows do."""
    return menu.age if chosen or menu.phase in ("scores", "demo", "controls") else 0
