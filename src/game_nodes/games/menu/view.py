"""Shares a cabinet's displays between the menu's list and the game on show."""

from types import ModuleType

from duocade_kit import Display, Screens
from game_nodes.games.menu import lcd_view, matrix_view, pixels, text_view
from game_nodes.games.menu.rules import Menu

# Each has `page`, for a whole display, and `band`, to go over a preview.
VIEWS: dict[Display, ModuleType] = {"matrix": matrix_view, "lcd": lcd_view, "text": text_view}


def draw(menu: Menu, screens: Screens) -> None:
    playback = menu.replay and menu.replay.playback
    match = playback.match if playback else menu.preview.match
    vars(screens).update(vars(match.paint(menu.shown_displays, screens.paused)))
    if menu.phase == "countdown":
        pixels.countdown(screens.matrix, menu)
    if menu.covers_preview:
        VIEWS[menu.display].band(menu, screens)
    else:
        screens.displays = list(dict.fromkeys((menu.display, *screens.displays)))
        VIEWS[menu.display].page(menu, screens)
