"""A match as a table with a row for each round, for `duocade export --rounds`."""

from collections.abc import Iterator

from duocade_kit import MatchInfo, RoundTable

from .rules import Colors

_OF_A_SEAT = ("name", "player", "card", "reaction_ms", "payoff", "score")
COLUMNS = (
    *("study", "match", "start_time", "round"),
    *(f"p{seat}_{column}" for seat in (1, 2) for column in _OF_A_SEAT),
    *("payoffs", "seed", "finished", "p1_choice", "p2_choice"),
)


def _rows(rules: Colors, match: MatchInfo) -> Iterator[list[object]]:
    terms = [rules.table_name, match.seed, "true" if rules.over else "false"]
    for number, (each, choices) in enumerate(zip(rules.history, rules.choices, strict=True), 1):
        reactions_ms = [microseconds / 1000 for microseconds in each.reactions_us]
        columns = (rules.names, match.players, each.cards, reactions_ms, each.payoffs, each.scores)
        seats = [cell for seat in zip(*columns, strict=True) for cell in seat]
        yield [rules.study, match.match_id, match.start_time, number, *seats, *terms, *choices]


ROUND_TABLE = RoundTable(COLUMNS, _rows)
