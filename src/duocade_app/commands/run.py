"""`duocade run`: a match with no graph and no clock."""

import argparse
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from duocade_app.match_arguments import (
    AFTER_SCRIPT_TICKS,
    Asked,
    add_match_arguments,
    print_summary,
    read_match_arguments,
)
from duocade_app.wishes import game_settings, start_of
from duocade_kit import BadInput, Bots, Event, Frame, Match, ticks
from game_nodes.shelf import Shelf

# A bot may wait for ever, such as for a person in the other seat.
BOT_LIMIT_TICKS = ticks(seconds=3600)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", default="", help="an exported script names its own")
    add_match_arguments(parser)
    add("--screenshot", metavar="PNG", type=Path, help="save the last screen")


def run(arguments: argparse.Namespace) -> int:
    asked = read_match_arguments(arguments)
    match = _open(asked)
    moves: defaultdict[int, list[Event]] = defaultdict(list)
    for tick, event in asked.script.events if asked.script else ():
        moves[tick].append(event)
    limit = asked.limit or (BOT_LIMIT_TICKS if arguments.bot else AFTER_SCRIPT_TICKS)

    bots = Bots(match)
    while not match.ending and match.ticks < limit and not arguments.stop:
        match.step([*moves.get(match.ticks + 1, ()), *bots.events()])

    if match.ticks == BOT_LIMIT_TICKS and not asked.limit:
        print("duocade: stopped after an hour of game time; --seconds allows more", file=sys.stderr)
    if arguments.screenshot:
        _save(match.draw(), arguments.screenshot)
    print_summary(match.summary(), as_json=arguments.json)
    return 0


def _open(asked: Asked) -> Match[Any]:
    if not asked.wishes.game:
        raise BadInput("name the game to run; `duocade list` shows them")
    game, start = start_of(game_settings(asked.wishes, {}))
    if script := asked.script:
        grace_us = start.grace_us if script.grace_us is None else script.grace_us
        start = replace(start, controls={**start.controls, **script.controls}, grace_us=grace_us)
    return Shelf().match(game, start)


def _save(frame: Frame, path: Path) -> None:
    from display_nodes.window.picture import picture

    import pygame  # isort: skip (the import above silences its greeting)

    try:
        with path.open("wb") as file:
            pygame.image.save(picture(frame), file, "png")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
