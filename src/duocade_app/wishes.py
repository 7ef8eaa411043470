"""From what was typed, after `duocade` or `ros2 launch`, to a checked plan."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from duocade_app.builds import shipped_build
from duocade_app.config import Config, read_config
from duocade_app.graph import implied
from duocade_app.plan import BOARD, LINK, PEER, Plan
from duocade_bus.claim import claim
from duocade_bus.network import route_to
from duocade_bus.parameters import PROFILE
from duocade_kit import BadInput, Game, Start
from duocade_kit.errors import quoted
from game_nodes.game.opening import first_match
from game_nodes.game.parameters import SEED
from game_nodes.game_file import is_file, path_of
from game_nodes.shelf import Shelf


@dataclass(frozen=True)
class Wishes:
    """An empty value leaves the choice to the config, and then to the default."""

    game: str = ""
    seed: str = ""
    options: Sequence[str] = ()
    bots: Sequence[str] = ()
    config: Path | None = None
    profile: str = ""
    link: str = ""
    board: str = ""
    peer: str = ""
    namespace: str = ""
    headless: bool = False
    record: bool = True
    extra: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by node and parameter


def game_settings(wishes: Wishes, configured: Mapping[str, Any]) -> dict[str, Any]:
    """Lay the wishes over the game node's configured parameters."""
    settings = dict(configured)
    options = settings.get("options", ())
    if wishes.game and "game" in settings:
        # A config's options are for its own game, whichever is played today.
        own = settings["game"]
        if not is_file(own):
            options = [each if _has_owner(each) else f"{own}.{each}" for each in options]
        elif path_of(own).resolve() != path_of(wishes.game).resolve():
            options = list(filter(_has_owner, options))
    settings["options"] = (*options, *wishes.options)
    given = {
        "game": wishes.game or None,
        "seed": replace(SEED, low=0).parse(wishes.seed) if wishes.seed else None,
        "bots": tuple(wishes.bots) or None,
    }
    return settings | {name: value for name, value in given.items() if value is not None}


def _has_owner(option: str) -> bool:
    return "." in option.partition("=")[0]


def start_of(settings: Mapping[str, Any]) -> tuple[Game[Any], Start]:
    """Give the match that the game node would begin with these parameters."""
    game, start, _ = first_match(lambda option: settings.get(option.name, option.default))
    return game, start


def make_plan(wishes: Wishes) -> Plan:
    """Check all that can be checked before any node starts."""
    profile = PROFILE.parse(wishes.profile or PROFILE.default)
    settings = read_config(wishes.config)
    settings["game"] = game_settings(wishes, settings.get("game", {}))
    if profile != "sim" and not settings.get("cabinet", {}).get("parts"):
        settings = _overlay(shipped_build(settings["game"]), settings)
    settings = _overlay(settings, wishes.extra)

    cabinet = settings.pop("cabinet", {})
    plan = Plan(
        settings=settings,
        parts=cabinet.get("parts", ()),
        profile=profile,
        link=LINK.parse(wishes.link or cabinet.get("link", LINK.default)),
        board=BOARD.parse(wishes.board or BOARD.default),
        peer=PEER.parse(wishes.peer or cabinet.get("peer", "")),
        namespace=_checked_namespace(wishes.namespace),
        headless=wishes.headless,
        record=wishes.record,
    )
    if plan.peer:
        if plan.link != "direct":
            raise BadInput("a peer is for a direct link: boards that the radio joins need none")
        route_to(plan.peer)
    if plan.board != "controller":
        if not plan.replaying:
            Shelf().match(*start_of(implied(plan) | settings["game"]))
        claim(plan.namespace).close()
    return plan


def _overlay(under: Config, over: Mapping[str, Mapping[str, Any]]) -> Config:
    return {node: {**under.get(node, {}), **over.get(node, {})} for node in {**under, **over}}


def _checked_namespace(namespace: str) -> str:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", namespace, re.ASCII):
        raise BadInput(
            "a namespace has only letters, digits and underscores, and starts with no digit, "
            f"unlike {quoted(namespace)}"
        )
    return namespace
