"""Finding a game by its name."""

import importlib
from pathlib import Path
from typing import Any

from duocade_kit import Game, choose
from game_nodes.game_file import load_file

BUILT_IN = ("bow_and_arrow", "space_invaders", "pump_it_up", "colour_snap", "colors")
MENU = "menu"


def names() -> tuple[str, ...]:
    return BUILT_IN


def find(name: str) -> Game[Any]:
    """Give an installed game, or the menu. The name is only looked up, so anyone may give it."""
    name = choose("game", name, (*names(), MENU))
    package = "game_nodes" if name == MENU else "game_nodes.games"
    module = importlib.import_module(f"{package}.{name}")
    game: Game[Any] = module.GAME
    return game


def load(text: str) -> Game[Any]:
    """Give the game that a user typed: an installed one's name, or the path of a `.py` file."""
    return load_file(Path(text).expanduser()) if text.endswith(".py") else find(text)


def all_games() -> list[Game[Any]]:
    return [find(name) for name in names()]
