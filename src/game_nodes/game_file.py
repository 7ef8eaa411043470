"""Loading a game from a `.py` file that the user named."""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from duocade_bus.files import read_text
from duocade_kit import BadInput, Game

LIMIT_MIB = 4


def load_file(path: Path) -> Game[Any]:
    """Run the file, and give its `GAME`. Only a user's own words may lead here, never a message."""
    source = read_text(path, limit_mib=LIMIT_MIB)
    module = ModuleType(f"duocade_game_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    try:
        # Not through import: its cache can miss a file that is saved twice in one second.
        exec(compile(source, str(path), "exec"), vars(module))
    except Exception as error:
        lines = traceback.format_exception(type(error), error, error.__traceback__.tb_next)  # type: ignore[union-attr]
        raise BadInput(f"{path} could not be loaded:\n{''.join(lines).rstrip()}") from None
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise BadInput(f"{path} must set GAME to a duocade_kit.Game")
    return game
