"""Which shipped config gives the parts and wiring, when the user's names no parts."""

from collections.abc import Mapping
from typing import Any

from duocade_app.config import Config, read_config
from duocade_app.graph import implied
from duocade_app.plan import Plan
from duocade_bus.share import share_folder
from duocade_kit import BadInput, Game
from game_nodes import catalogue
from game_nodes.game.opening import house_rules
from game_nodes.game.parameters import GAME, OPTIONS
from game_nodes.house import HouseRules
from game_nodes.outside.crash import complain

ALL_FIVE = "all_five"


def shipped_build(settings: Mapping[str, Any]) -> Config:
    """Choose by the game node's parameters."""
    asked = settings.get(GAME.name, GAME.default)
    game = catalogue.load_rules(asked)
    shown = HouseRules().with_options(game, settings[OPTIONS.name]).fit(game)
    if game.name not in catalogue.OURS:
        return _best_for(shown, asked)
    return _read(game.name if game.name in catalogue.BUILT_IN and shown is game else ALL_FIVE)


def house_of(settings: Mapping[str, Any]) -> HouseRules:
    """Give the cabinet that a game or replay node would see in these parameters."""
    return house_rules(lambda option: settings.get(option.name, option.default))


def _best_for(game: Game[Any], asked: str) -> Config:
    """Of the builds that can show a game, prefer its own displays, and then its controls."""
    from duocade_app.doctor.controls import unreachable  # it loads every input's parameters

    fits = []
    for place, name in enumerate((ALL_FIVE, *catalogue.BUILT_IN)):
        build = _read(name)
        plan = Plan({**build, "game": {GAME.name: asked}}, build["cabinet"]["parts"], "hardware")
        if shown := house_of(implied(plan)).shown_on(game):
            unwired = unreachable(plan)
            fits.append((len({*game.displays} - {*shown}), len(unwired), place, name, unwired))
    if not fits:
        displays = ", ".join(game.displays)
        raise BadInput(f"no shipped cabinet has {displays}; list your parts in a --config")
    *_, name, unwired = min(fits)
    if unwired:
        complain(f"config/{name}.yaml has nothing wired to {', '.join(unwired)}; give a --config")
    return _read(name)


def _read(name: str) -> Config:
    build = read_config(share_folder() / "config" / f"{name}.yaml")
    build.pop("game", None)
    return build
