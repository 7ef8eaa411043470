"""One game's scores, summed up as they come."""

from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import replace

from duocade_engine.scores.score import Score
from duocade_kit import Standing

LEADERS = 10  # on each board
MOST_STANDINGS = 400  # since they go into every match's journal

ORDERS: dict[str, Callable[[Standing], float]] = {
    "best": lambda standing: -standing.best,
    "total": lambda standing: -standing.total,
    "per_round": lambda standing: -standing.total / (standing.rounds or 1),
}


class Leaderboard:
    def __init__(self, scores: Iterable[Score] = ()) -> None:
        self.leaders: dict[str, list[Score]] = {}  # by board; of equal scores the earlier leads
        self._standings: dict[tuple[str, str], Standing] = {}  # the latest to play is last
        self._counted: set[tuple[str, int, str]] = set()
        for score in scores:
            self.add(score)

    def add(self, score: Score) -> None:
        """Count a score, unless it has been counted. A player keeps their first spelling."""
        if (score.match_id, score.seat, score.board) in self._counted:
            return
        self._counted.add((score.match_id, score.seat, score.board))
        key = score.board, score.player
        old = self._standings.pop(key, Standing(score.board, score.name, score.points, 0, 0, 0))
        self._standings[key] = replace(
            old,
            best=max(old.best, score.points),
            total=old.total + score.points,
            rounds=old.rounds + score.rounds,
            matches=old.matches + 1,
        )
        leaders = self.leaders.setdefault(score.board, [])
        insort(leaders, score, key=lambda each: -each.points)
        del leaders[LEADERS:]

    def standings(self) -> list[Standing]:
        return list(self._standings.values())

    def chief_standings(self) -> list[Standing]:
        """Give a bounded number: the top of the table in each order, and the latest to play."""
        everyone = self.standings()
        if len(everyone) <= MOST_STANDINGS:
            return everyone
        tables = [everyone[::-1], *(sorted(everyone, key=order) for order in ORDERS.values())]
        in_turn = dict.fromkeys(each for place in zip(*tables, strict=True) for each in place)
        return list(in_turn)[:MOST_STANDINGS]
