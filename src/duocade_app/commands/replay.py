"""`duocade replay`: watch a recorded match on the live graph."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from duocade_app.bag_arguments import (
    FAULT_FOUND,
    add_watching_arguments,
    given_game,
    open_playback,
    tick_of,
)
from duocade_app.builds import house_of
from duocade_app.graph import implied
from duocade_app.graph_arguments import add_graph_arguments, with_graph_arguments
from duocade_app.match_arguments import add_json_argument, print_summary
from duocade_app.plan import Plan
from duocade_app.wishes import Wishes, make_plan
from duocade_kit import time_of
from game_nodes.journal.playback import Playback
from game_nodes.replay.parameters import FROM, MATCH, SPEED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "if left out, whatever `ros2 bag play` sends on game/journal"
    parser.add_argument("bag", metavar="BAG", nargs="?", default="", help=about)
    add_watching_arguments(parser)
    add_json_argument(parser)
    add_graph_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    plan = replay_plan(
        with_graph_arguments(Wishes(options=arguments.set), arguments),
        bag=arguments.bag,
        game=arguments.game,
        speed=arguments.speed,
        begin=arguments.begin,
        match=arguments.match,
    )

    from duocade_app.compose import compose  # ROS loads only once the input is known to be good

    node = compose(plan, arguments.stop).get("replay")
    if node and (summary := node.summary()):
        print_summary(summary, as_json=arguments.json)
    return FAULT_FOUND if node and node.difference else 0


def replay_plan(
    wishes: Wishes, *, bag: str, game: str, speed: str, begin: str, match: str = ""
) -> Plan:
    """Check the bag and the arguments, and give the graph that replays it."""
    settings: dict[str, Any] = {"bag": bag, "game": game, "options": tuple(wishes.options)}
    settings["once"] = wishes.headless
    if speed:
        settings["speed"] = SPEED.parse(speed)
    playback = None
    if bag:
        playback = open_playback(Path(bag).expanduser(), match, game, wishes.options)
        settings["match"] = MATCH.parse(match or "1")
        settings["from"] = round(time_of(tick_of("from", begin or "0", playback.recording)) / 1000)
    else:
        given_game(game)
        settings["from"] = FROM.parse(begin or "0")
    plan = make_plan(
        replace(
            wishes,
            game=game or (playback.game.name if playback else ""),
            record=wishes.record and bool(bag),  # or else it would record what it is played
            extra={**wishes.extra, "replay": settings},
        )
    )
    if playback:
        house = house_of(implied(plan) | dict(plan.settings["replay"]))
        Playback(playback.recording, playback.game, wishes.options, house)
    return plan
