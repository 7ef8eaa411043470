"""Finding a game by its name."""

import importlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from duocade_engine.match.plugins.games_folder import FolderGame, games_in
from duocade_engine.match.plugins.installed import installed_games
from duocade_engine.match.plugins.source_file import is_file, load_file, path_of
from duocade_engine.messages.game import MENU
from duocade_engine.system.folders import data_home
from duocade_kit import BadInput, Game, choose

_PACKAGE = "game_nodes.games"
BUILT_IN: tuple[str, ...] = importlib.import_module(_PACKAGE).NAMES
NOT_A_GAME = "the menu is no game, and has no match; name a game that `duocade list` shows"
_RESERVED = (*BUILT_IN, MENU)


def names() -> tuple[str, ...]:
    return (*BUILT_IN, *installed_games(_RESERVED), *_copied())


def has(name: str) -> bool:
    """Return whether a game is installed. For a built-in one, no package is searched."""
    return name in BUILT_IN or name in names()


def find(name: str) -> Game[Any]:
    """Return an installed game. No path is read, so the name may come from the network."""
    if is_menu(name):
        raise BadInput(NOT_A_GAME)
    if name not in BUILT_IN and (name := choose("game", name, names())) not in BUILT_IN:
        return installed_games(_RESERVED).get(name) or _copied()[name].game
    game: Game[Any] = importlib.import_module(f"{_PACKAGE}.{name}").GAME
    return game


def get(name: str) -> Game[Any] | None:
    """Return the installed game with exactly that name, or None."""
    return find(name) if has(name) else None


def file_of(name: str) -> Path | None:
    """Return the file of a game in the games folder, or None for any other game."""
    copied = None if name in BUILT_IN else _copied().get(name)
    return copied.file if copied else None


def _copied() -> dict[str, FolderGame]:
    return games_in(data_home() / "games", (*_RESERVED, *installed_games(_RESERVED)))


def load_rules(text: str) -> Game[Any]:
    """Return the game that a user typed: an installed one's name, or the path of a `.py` file."""
    if is_file(text):
        return load_file(path_of(text))
    if not is_taken(text) and os.access(path_of(f"{text}.py"), os.F_OK):
        raise BadInput(f"add .py to use a game's file: {text}.py")
    return find(text)


def load(text: str) -> Game[Any]:
    """Do as `load_rules`, for a game that will store bags and scores under its name."""
    game = load_rules(text)
    if is_file(text) and is_taken(game.name):
        raise BadInput(
            f"{text}: an installed game is called {game.name}; play it by that name, or give this "
            "one another name, so that their scores and bags stay apart"
        )
    return game


def is_menu(text: str) -> bool:
    """Return whether a user typed `menu` where a game's name goes."""
    return text.strip().casefold() == MENU


def is_taken(name: str) -> bool:
    return name == MENU or has(name)


def all_games() -> list[Game[Any]]:
    return list(each_game())


def each_game() -> Iterator[Game[Any]]:
    """Yield the installed games. Other packages are searched only after the built-in ones."""
    yield from map(find, BUILT_IN)
    yield from map(find, names()[len(BUILT_IN) :])
