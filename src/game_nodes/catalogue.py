"""Finding a game by its name."""

import importlib
from typing import Any

from duocade_kit import Game, choose

BUILT_IN = ("bow_and_arrow", "space_invaders", "pump_it_up", "colour_snap", "colors")


def names() -> tuple[str, ...]:
    return BUILT_IN


def find(name: str) -> Game[Any]:
    """Give an installed game. The name is only ever looked up, so it may come from anywhere."""
    module = importlib.import_module(f"game_nodes.games.{choose('game', name, names())}")
    game: Game[Any] = module.GAME
    return game


def all_games() -> list[Game[Any]]:
    return [find(name) for name in names()]
