"""`duocade run`: a match with no graph and no clock."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duocade_app.match_arguments import (
    AFTER_SCRIPT_TICKS,
    Asked,
    add_match_arguments,
    print_summary,
    read_match_arguments,
)
from duocade_app.wishes import game_settings, start_of
from duocade_kit import BadInput, Bots, Event, Match, ticks
from game_nodes.catalogue import MENU
from game_nodes.outside.watched import open_match
from game_nodes.recorder.places import checked_folder
from game_nodes.shelf import Shelf
from input_nodes.script.script import Script

if TYPE_CHECKING:
    from game_nodes.recorder.offline import OfflineRecorder

# Bots on their own play a match out, but one may wait for ever on a person's empty seat.
BOT_HOURS, BOT_AND_PERSON_HOURS = 24, 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", nargs="?", default="", help="an exported script names its own")
    add_match_arguments(parser)
    add("--screenshot", metavar="PNG", type=Path, help="save the last screen")


def run(arguments: argparse.Namespace) -> int:
    if arguments.screenshot and arguments.screenshot.suffix.lower() != ".png":
        raise BadInput(f"{arguments.screenshot}: a screenshot's name must end in .png")
    asked = read_match_arguments(arguments)
    match = _open(asked)
    if arguments.record and match.game.name == MENU:
        raise BadInput("the menu is never recorded; name a game, or leave out --record")
    moves: defaultdict[int, list[Event]] = defaultdict(list)
    for tick, event in asked.script.events if asked.script else ():
        moves[tick].append(event)
    hours = BOT_HOURS if all(match.start.bots) else BOT_AND_PERSON_HOURS
    limit = asked.limit or (ticks(seconds=3600 * hours) if arguments.bot else AFTER_SCRIPT_TICKS)
    recorder = _recorder(match, arguments.record) if arguments.record else None

    bots = Bots(match)
    while not match.ending and match.ticks < limit and not arguments.stop:
        due = moves.get(match.ticks + 1, ())
        match.step([*due, *bots.events()])
        if recorder:
            recorder.follow(due)
    frame = match.draw()  # even with no screenshot, so that a crash in it shows
    if recorder:
        recorder.close()

    if match.ticks == limit and arguments.bot and not asked.limit:
        _say(f"stopped after {hours} h of game time, with the match not over")
    if arguments.screenshot:
        from duocade_app.exports.still import save_still  # pygame takes a while to load

        save_still(frame, arguments.screenshot)
    print_summary(match.summary(), as_json=arguments.json)
    return int(bool(match.crash))


def _open(asked: Asked) -> Match[Any]:
    if not asked.wishes.game:
        raise BadInput("name the game to run; `duocade list` shows them")
    game, start = start_of(game_settings(asked.wishes, {}))
    shelf, script = Shelf(_say), asked.script or Script()
    start = script.applied_to(start)
    carried = script.resources if script.game == game.name else {}
    if script.game == game.name and script.rules_version not in (None, game.version):
        _say(
            f"the script is for version {script.rules_version} of the rules; it may play otherwise"
        )
    return open_match(
        game,
        start,
        lambda name: carried[name] if name in carried else shelf.read(game, name),
    )


def _recorder(match: Match[Any], folder: Path) -> "OfflineRecorder":
    from game_nodes.recorder.offline import OfflineRecorder  # slow to load, like pygame

    return OfflineRecorder(match, checked_folder(folder), _say)


def _say(text: str) -> None:
    print(f"duocade: {text}", file=sys.stderr)
