"""From what was typed, after `duocade` or `ros2 launch`, to a checked plan."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from duocade_app.config import read_config
from duocade_app.graph import Plan
from duocade_kit import BadInput, Game, Number, Start
from duocade_kit.errors import quoted
from game_nodes.game.opening import first_match
from game_nodes.game.parameters import SEED
from game_nodes.shelf import Shelf

_SEED = Number("seed", 0, "", low=0, high=SEED.high)


@dataclass(frozen=True)
class Wishes:
    """An empty value leaves the choice to the config, and then to the default."""

    game: str = ""
    seed: str = ""
    options: Sequence[str] = ()
    bots: Sequence[str] = ()
    config: Path | None = None
    namespace: str = ""
    headless: bool = False
    extra: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by node and parameter


def game_settings(wishes: Wishes, configured: Mapping[str, Any]) -> dict[str, Any]:
    """Lay the wishes over the game node's configured parameters."""
    settings = dict(configured)
    options = settings.get("options", ())
    if wishes.game and "game" in settings:
        # A config's options are for its own game, whichever is played today.
        own = settings["game"]
        options = [each if "." in each.partition("=")[0] else f"{own}.{each}" for each in options]
    settings["options"] = (*options, *wishes.options)
    given = {
        "game": wishes.game or None,
        "seed": _SEED.parse(wishes.seed) if wishes.seed else None,
        "bots": tuple(wishes.bots) or None,
    }
    settings.update((name, value) for name, value in given.items() if value is not None)
    return settings | dict(wishes.extra.get("game", {}))


def start_of(settings: Mapping[str, Any]) -> tuple[Game[Any], Start]:
    """Give the match that the game node would begin with these parameters."""
    game, start, _ = first_match(lambda option: settings.get(option.name, option.default))
    return game, start


def make_plan(wishes: Wishes) -> Plan:
    """Check all that can be checked before any node starts."""
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", wishes.namespace, re.ASCII):
        raise BadInput(
            "a namespace has only letters, digits and underscores, and starts with no digit, "
            f"unlike {quoted(wishes.namespace)}"
        )
    settings = read_config(wishes.config)
    for node, values in wishes.extra.items():
        settings[node] = settings.get(node, {}) | dict(values)
    settings["game"] = game_settings(wishes, settings.get("game", {}))
    Shelf().match(*start_of(settings["game"]))
    return Plan(settings, wishes.namespace, wishes.headless)
