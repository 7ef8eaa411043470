"""From the game node's parameters to its first match."""

from collections.abc import Callable
from typing import Any

from duocade_kit import Game, Option, Start
from game_nodes import catalogue
from game_nodes.game.parameters import BOTS, CABINET_DISPLAYS, GAME, GRACE, OPTIONS, SEED
from game_nodes.house import HouseRules, fresh_seed


def first_match(setting: Callable[[Option[Any]], Any]) -> tuple[Game[Any], Start, HouseRules]:
    game = catalogue.find(setting(GAME))
    house = HouseRules(displays=setting(CABINET_DISPLAYS), grace_us=setting(GRACE) * 1000)
    house = house.with_options(game, setting(OPTIONS))
    seed = fresh_seed() if setting(SEED) < 0 else setting(SEED)
    return game, house.start(game, seed, setting(BOTS)), house
