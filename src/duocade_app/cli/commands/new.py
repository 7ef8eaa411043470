"""`duocade new`: a first game, to be made into one's own."""

import argparse
import shlex
from importlib.resources import files

from duocade_engine import registry
from duocade_engine.plugins.game_file import path_of
from duocade_kit import BadInput
from duocade_kit.declaration import NAME, NAME_RULE
from duocade_kit.errors import quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the game's name; it is written to NAME.py")


def run(arguments: argparse.Namespace) -> int:
    typed = path_of(arguments.name)
    name = typed.name.removesuffix(".py")
    if not NAME.fullmatch(name):
        mended = "_".join(name.lower().replace("-", " ").split())
        hint = f"; try {mended}" if NAME.fullmatch(mended) else ""
        raise BadInput(f"a game's name is {NAME_RULE}, unlike {quoted(name)}{hint}")
    if registry.is_taken(name):
        raise BadInput(f"an installed game is called {name}; choose another name")

    source = files("duocade_app.cli.templates").joinpath("game.py").read_text(encoding="utf-8")
    source = source.replace("starter", name).replace("Starter", name.replace("_", " ").title())
    path = typed.with_name(f"{name}.py")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except FileExistsError:
        raise BadInput(f"{path} is there already; choose another name, or move it") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    shown = shlex.quote(str(path) if path.is_absolute() else f"./{path}")
    print(f"Wrote {path}. Play it, and it reloads whenever you save it:\n  duocade play {shown}")
    return 0
