"""The score boards: one for each chart, mode and judge."""

from duocade_kit import Setup
from game_nodes.games.pump_it_up.checked import damaged, require
from game_nodes.games.pump_it_up.listing import Edition


def board_of(edition: Edition, mode: str, judge: str) -> str:
    """Name a board. A user's chart has its fingerprint in its key, so an edit begins a new one."""
    return f"{edition.key} {mode} {judge}"


def read_bests(setup: Setup) -> dict[str, int]:
    """Give each board's best score. They are for show, and must never reach the facts."""
    bests: dict[str, int] = {}
    try:
        standings = setup.standings()
    except TypeError:
        raise damaged("the table of scores") from None
    for standing in standings:
        require(type(standing.board) is str and type(standing.best) is int, "a stored score")
        bests[standing.board] = max(standing.best, bests.get(standing.board, 0))
    return bests
