"""The arguments that the commands on bags share."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duocade_kit import TICKS_PER_SECOND, BadInput, Game, ticks
from duocade_kit.options import parse_decimal
from game_nodes import catalogue
from game_nodes.bags.matches import read_match
from game_nodes.bags.reader import in_bag
from game_nodes.journal.playback import Playback
from game_nodes.journal.recording import Recording
from game_nodes.replay.parameters import MATCH

FAULT_FOUND = 1  # the exit status for a bag that does not verify


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    about = "the .py file of a game that is not installed"
    parser.add_argument("--game", metavar="FILE", default="", help=about)


def add_watching_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--from", dest="begin", metavar="S", default="", help="begin at this second of the match")
    add("--speed", metavar="X", default="", help="game seconds a second")
    add("--match", metavar="N", default="", help="which match, in a bag that has several")
    add("--set", metavar="view=VIEW", action="append", default=[], help="show it another way")
    add_game_argument(parser)


def given_game(text: str) -> Game[Any] | None:
    return catalogue.load_rules(text) if text else None


def open_playback(bag: Path, match: str, game: str, changes: Sequence[str]) -> Playback:
    given, recording = given_game(game), read_match(bag, MATCH.parse(match or "1"))
    with in_bag(bag):
        return Playback(recording, given, changes)


def tick_of(flag: str, text: str, recording: Recording) -> int:
    """Read a moment of a match, in seconds."""
    seconds = parse_decimal(flag, text)
    tick = round(seconds * TICKS_PER_SECOND)
    # The length as it is printed, to a tenth, must be a valid moment.
    if seconds < 0 or tick > recording.ticks + ticks(ms=50):
        length = recording.ticks / TICKS_PER_SECOND
        raise BadInput(f"{flag} must be from 0 to the match's {length:.1f} s, not {text.strip()}")
    return min(int(tick), recording.ticks)
