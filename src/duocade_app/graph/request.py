"""Turns the arguments of `duocade` or `ros2 launch` into a checked plan."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from display_nodes.web.parameters import LISTEN
from duocade_app.graph.config import Config, read_config
from duocade_app.graph.default_config import default_config
from duocade_app.graph.parts import DESCRIPTORS
from duocade_app.graph.plan import BOARD, LINK, PEER, Plan
from duocade_app.graph.table import setting_of
from duocade_bus.namespace_lock import lock_namespace
from duocade_bus.network import route_to
from duocade_bus.parameters import PROFILE
from duocade_engine.match.plugins.source_file import is_file, path_of
from duocade_kit import BadInput
from duocade_kit.errors import quoted
from game_nodes.game.open_game import check_first_match
from game_nodes.game.parameters import TYPED_SEED
from input_nodes.links.catalog import LINKS


@dataclass(frozen=True)
class LaunchRequest:
    """What the user typed. An empty value falls back on the config, and then the default."""

    game: str = ""
    seed: str = ""
    preset: str = ""
    options: Sequence[str] = ()
    bots: Sequence[str] = ()
    config: Path | None = None
    profile: str = ""
    link: str = ""
    board: str = ""
    peer: str = ""
    namespace: str = ""
    web: str = ""
    headless: bool = False
    record: bool = True
    extra: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by node and parameter


def _game_settings(request: LaunchRequest, configured: Mapping[str, Any]) -> dict[str, Any]:
    """Return the game node's configured parameters, overridden by the request."""
    settings = dict(configured)
    options = settings.get("options", ())
    if request.game and "game" in settings:
        # A config's options are for its own game, whichever is played today.
        own = settings["game"]
        if not is_file(own):
            options = [each if _has_owner(each) else f"{own}.{each}" for each in options]
        elif path_of(own).resolve() != path_of(request.game).resolve():
            options = list(filter(_has_owner, options))
    settings["options"] = (*options, *request.options)
    given = {
        "game": request.game or None,
        "seed": TYPED_SEED.parse(request.seed) if request.seed else None,
        "preset": request.preset or None,
        "bots": tuple(request.bots) or None,
    }
    return settings | {name: value for name, value in given.items() if value is not None}


def _has_owner(option: str) -> bool:
    return "." in option.partition("=")[0]


def make_plan(request: LaunchRequest) -> Plan:
    """Return the plan for a request, checked as far as it can be before a node starts."""
    profile = PROFILE.parse(request.profile or PROFILE.default)
    settings = read_config(request.config)
    settings["game"] = _game_settings(request, settings.get("game", {}))
    if profile != "sim" and not settings.get("cabinet", {}).get("parts"):
        settings = _overlay(default_config(settings["game"]), settings)
    settings = _overlay(settings, request.extra)

    if request.web:
        settings = _overlay(settings, {"web": {LISTEN.name: LISTEN.parse(request.web)}})
    cabinet = settings.pop("cabinet", {})
    plan = Plan(
        settings=settings,
        parts=cabinet.get("parts", ()),
        profile=profile,
        link=LINK.parse(request.link or cabinet.get("link", LINK.default)),
        board=BOARD.parse(request.board or BOARD.default),
        peer=PEER.parse(request.peer or cabinet.get("peer", "")),
        namespace=_checked_namespace(request.namespace),
        headless=request.headless,
        record=request.record,
    )
    if request.web and plan.board == "controller":
        raise BadInput("the page is served by the display board, not by the controller board")
    if plan.peer and plan.link != "direct":
        raise BadInput("a peer is for a direct link: a radio or a serial line needs none")
    if plan.board != "controller" and not plan.replaying:
        check_first_match(setting_of(plan, "game"))
    return plan


def check_network(plan: Plan) -> None:
    """Refuse a peer that cannot be reached, and a namespace that already has a game."""
    if plan.peer:
        route_to(plan.peer)
    if plan.board != "controller":
        lock_namespace(plan.namespace).close()


def what_needs_ros(plan: Plan) -> str:
    """Return what in the plan the plain loop cannot run, or "" if it can run it all."""
    link, game = LINKS.get(plan.link), plan.settings.get("game", {})
    has_own_controller = link and link.stands_alone  # such as an Arduino on its cable
    two_boards = plan.board == "controller" or (plan.board == "display" and not has_own_controller)
    parts = plan.parts if plan.profile != "sim" else ()
    ros_only = [part.name for part in DESCRIPTORS if part.name in parts and not part.component]
    asked = {
        f"a cabinet of two boards (--board {plan.board})": two_boards,
        f"a cabinet of two boards (the link {plan.link})": link and not has_own_controller,
        "a cabinet of two boards (a peer)": plan.peer,
        "lockstep": game.get("lockstep"),
        "simulated time": game.get("use_sim_time"),
        "a replay with no bag": plan.replaying and not plan.settings["replay"]["bag"],
        **{f"the part {name} (for a gamepad, list evdev)": True for name in ros_only},
    }
    return next((what for what, is_asked in asked.items() if is_asked), "")


def _overlay(under: Config, over: Mapping[str, Mapping[str, Any]]) -> Config:
    return {node: {**under.get(node, {}), **over.get(node, {})} for node in {**under, **over}}


def _checked_namespace(namespace: str) -> str:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", namespace, re.ASCII):
        raise BadInput(
            "a namespace must be letters, digits and underscores, with no digit first, "
            f"not {quoted(namespace)}"
        )
    return namespace
