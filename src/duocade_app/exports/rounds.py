"""Matches of Colors as a table, a line a round."""

from collections.abc import Iterator
from datetime import datetime, timezone

from duocade_kit import SECOND_US
from game_nodes.journal.playback import Playback

GAME = "colors"
_OF_A_SEAT = ("name", "player", "card", "reaction_ms", "payoff", "score")
COLUMNS = (
    *("study", "match", "start_time", "round"),
    *(f"p{seat}_{column}" for seat in (1, 2) for column in _OF_A_SEAT),
)


def rounds(playback: Playback) -> Iterator[list[object]]:
    """Give the rounds that have been played so far."""
    rules, opening = playback.match.rules, playback.recording.opening
    began = datetime.fromtimestamp(opening.began_us // SECOND_US, timezone.utc).isoformat()
    players = [f"bot:{bot}" if bot else "person" for bot in opening.start.bots]
    for number, each in enumerate(rules.history, 1):
        reactions_ms = [microseconds / 1000 for microseconds in each.reactions_us]
        columns = (rules.names, players, each.cards, reactions_ms, each.payoffs, each.scores)
        seats = [cell for seat in zip(*columns, strict=True) for cell in seat]
        yield [rules.study, playback.recording.match_id, began, number, *seats]
