"""Checks stored scores against the bags that they link to."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from duocade_kit import BadInput
from game_nodes.bags.verify import Verdict, verify_bag
from game_nodes.scores.report import Report
from game_nodes.scores.score import Score

VERIFIED, MISMATCH, UNREADABLE = "verified", "mismatch", "unreadable"
NO_BAG, CUT_SHORT, NOT_INSTALLED = "no bag", "cut short", "not installed"
FAULTS = (MISMATCH, UNREADABLE)


class Proof(NamedTuple):
    game: str
    match_id: str
    seat: int
    name: str
    score: float
    bag: str | None
    result: str
    cause: str = ""


def prove(report: Report) -> Iterator[Proof]:
    verdicts: dict[Path, Verdict] = {}  # since two seats share a bag
    for score in report.scores:
        shown, bag = report.shown(score.points), score.bag if score.has_bag() else None
        if not bag or not report.game:
            outcome = (NOT_INSTALLED if bag else NO_BAG, "")
        else:
            try:
                verdicts[bag] = verdicts.get(bag) or verify_bag(bag, report.game)
                outcome = _compare(score, shown, verdicts[bag])
            except BadInput as error:
                outcome = (UNREADABLE, str(error))
        path = str(bag) if bag else None
        yield Proof(score.game, score.match_id, score.seat, score.name, shown, path, *outcome)


def _compare(score: Score, shown: float, verdict: Verdict) -> tuple[str, str]:
    summary = verdict.summary
    if verdict.difference:
        return MISMATCH, f"the bag does not replay as it was recorded: {verdict.difference}"
    facts: list[tuple[str, object, object]] = [
        ("match", verdict.match_id, score.match_id),
        ("seed", summary.seed, score.seed),
    ]
    unfinished = verdict.cut_short and not summary.over
    if not unfinished:
        by_seat = dict(enumerate(summary.scores, 1))
        facts += [
            ("digest", summary.digest, score.digest),
            ("score", by_seat.get(score.seat), shown),
        ]
    for name, replayed, stored in facts:
        if replayed != stored:
            return MISMATCH, f"the bag gives the {name} {replayed}, and {stored} is stored"
    return (CUT_SHORT if unfinished else VERIFIED), ""
