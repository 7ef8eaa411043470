"""Loading a game from a `.py` file that the user named."""

from pathlib import Path
from typing import Any

from duocade_engine.plugins.source_file import is_file, path_of, run_file
from duocade_kit import BadInput, Game

__all__ = ["is_file", "load_file", "path_of"]


def load_file(path: Path) -> Game[Any]:
    """Run the file, and give its `GAME`. Only a user's own words may lead here, never a message."""
    if isinstance(game := getattr(run_file(path), "GAME", None), Game):
        return game
    raise BadInput(f"{path.absolute()} must set GAME to a duocade_kit.Game")
