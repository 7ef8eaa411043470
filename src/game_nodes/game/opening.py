"""From the game node's parameters to its first match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from duocade_kit import Game, Option, Start
from game_nodes import catalogue
from game_nodes.game.parameters import BOTS, CABINET_DISPLAYS, GAME, GRACE, OPTIONS, SEED, TEXT_SIZE
from game_nodes.game_file import is_file
from game_nodes.house import HouseRules, fresh_seed


def house_rules(setting: Callable[[Option[Any]], Any]) -> HouseRules:
    """Describe the cabinet, from the parameters in `CABINET` alone."""
    columns, rows = map(int, setting(TEXT_SIZE).split("x"))
    return HouseRules(
        displays=setting(CABINET_DISPLAYS),
        grace_us=setting(GRACE) * 1000,
        text_size=(columns, rows),
    )


def first_match(setting: Callable[[Option[Any]], Any]) -> tuple[Game[Any], Start, HouseRules]:
    asked = catalogue.load(setting(GAME))
    house = replace(house_rules(setting), guest=asked if is_file(setting(GAME)) else None)
    game = house.opens(asked)
    house = house.with_options(game, setting(OPTIONS))
    seed = fresh_seed() if setting(SEED) < 0 else setting(SEED)
    return house.fit(game), house.start(game, seed, setting(BOTS)), house
