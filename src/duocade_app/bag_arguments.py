"""The arguments that the commands on bags share."""

import argparse
from typing import Any

from duocade_kit import TICKS_PER_SECOND, BadInput, Game, ticks
from duocade_kit.options import parse_decimal
from game_nodes import catalogue
from game_nodes.journal.recording import Recording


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
    return catalogue.load(text) if text else None


def tick_of(flag: str, text: str, recording: Recording) -> int:
    """Read a moment of a match, in seconds."""
    seconds = parse_decimal(flag, text)
    tick = round(seconds * TICKS_PER_SECOND)
    # The length as it is printed, to a tenth, must be a valid moment.
    if seconds < 0 or tick > recording.ticks + ticks(ms=50):
        length = recording.ticks / TICKS_PER_SECOND
        raise BadInput(f"{flag} must be from 0 to the match's {length:.1f} s, not {text.strip()}")
    return min(int(tick), recording.ticks)
