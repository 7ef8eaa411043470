"""`duocade play`: the whole graph in one process."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from duocade_app.match_arguments import add_match_arguments, print_summary, read_match_arguments
from duocade_app.wishes import make_plan
from duocade_kit import time_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", default="", help="see `duocade list`")
    add_match_arguments(parser)
    add("--config", metavar="FILE", type=Path, help="a ROS parameter file, such as for keys")
    add("--namespace", metavar="NS", default="", help="the ROS namespace for this cabinet")
    add("--headless", action="store_true", help="leave out the window and the speaker")


def run(arguments: argparse.Namespace) -> int:
    asked = read_match_arguments(arguments)
    extra: dict[str, dict[str, Any]] = {}
    if asked.limit or asked.script:
        extra["game"] = {"once": True, "seconds": round(time_of(asked.limit or 0) / 1000)}
    if asked.script:
        extra["script"] = {"file": str(arguments.script)}
    wishes = replace(
        asked.wishes,
        config=arguments.config,
        namespace=arguments.namespace,
        headless=arguments.headless,
        extra=extra,
    )
    plan = make_plan(wishes)

    from duocade_app.compose import compose  # ROS loads only once the input is known to be good

    nodes = compose(plan, arguments.stop)
    print_summary(nodes["game"].summary(), as_json=arguments.json)
    return 0
