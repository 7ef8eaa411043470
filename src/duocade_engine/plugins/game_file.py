"""Loading a game from a `.py` file that the user named."""

import linecache
import os
import sys
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from duocade_engine.files.text import read_text
from duocade_engine.plugins.crash import ERRORS, traceback_of, watchdog
from duocade_kit import BadInput, Game

LIMIT_MIB = 4


def is_file(text: str) -> bool:
    """Tell a game's file from a game's name."""
    return text.strip().casefold().endswith(".py")


def path_of(text: str) -> Path:
    return Path(os.path.expanduser(text.strip()))  # noqa: PTH111 (Path's raises for ~nobody)


def read_source(path: Path) -> str:
    return read_text(path, limit_mib=LIMIT_MIB)


def load_file(path: Path) -> Game[Any]:
    """Run the file, and give its `GAME`. Only a user's own words may lead here, never a message."""
    return _run(path.absolute(), read_source(path))


@lru_cache(maxsize=1)  # a command checks the file, and then its node asks for it
def _run(path: Path, source: str) -> Game[Any]:
    module = ModuleType(f"duocade_game_{path.stem}")
    module.__file__ = file = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    # A traceback must quote the lines that run, whatever has been saved since.
    running = linecache.cache.get(file)
    linecache.cache[file] = (len(source), None, [f"{x}\n" for x in source.split("\n")], file)
    try:
        with watchdog():
            # Not through import: its cache can miss a file that is saved twice in one second.
            exec(compile(source, file, "exec"), vars(module))
    except ERRORS as error:
        problem = f"could not be loaded:\n{traceback_of(error)}"
    else:
        if isinstance(game := getattr(module, "GAME", None), Game):
            return game
        problem = "must set GAME to a duocade_kit.Game"
    if running:
        linecache.cache[file] = running
    raise BadInput(f"{path} {problem}")
