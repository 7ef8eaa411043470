"""Shares a cabinet's displays between the menu and the game on show."""

from types import ModuleType

from duocade_kit import Display, Screens
from game_nodes.games.menu import lcd_view, matrix_view, text_view
from game_nodes.games.menu.rules import Menu

# The best first. Each has `page`, for a whole display, and `band`, to go over a preview.
PAINTERS: dict[Display, ModuleType] = {"matrix": matrix_view, "lcd": lcd_view, "text": text_view}


def draw(menu: Menu, screens: Screens) -> None:
    _share(menu, screens, [each for each in PAINTERS if each in menu.state.config.displays])


def draw_on_matrix(menu: Menu, screens: Screens) -> None:
    _share(menu, screens, ["matrix"])


def _share(menu: Menu, screens: Screens, fitted: list[Display]) -> None:
    preview = menu.preview
    spare = [display for display in fitted if display not in preview.displays]
    own = (spare or fitted)[0]
    preview.draw(screens)
    if spare:
        screens.displays.insert(0, own)
    if spare or menu.phase not in ("opening", "demo"):
        PAINTERS[own].page(menu, screens)
    else:
        PAINTERS[own].band(menu, screens)
