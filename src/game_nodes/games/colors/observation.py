"""What an agent sees of Colors: whose turn it is, how far the match is, and the last rounds."""

from duocade_kit import Training

from .cards import GREEN
from .rules import Colors

REMEMBERED = 8  # rounds


def observe(rules: Colors, seat: int) -> list[float]:
    own, other = seat - 1, 2 - seat
    scores, last_round = rules.scores(), rules.rounds or rules.max_rounds
    best = max(max(pair) for pair in rules.payoffs.values())
    most = max(best * last_round if rules.rounds or rules.stop_chance else rules.target, 1)
    seen = [rules.asked == seat, len(rules.history) / last_round]
    seen += (scores[own] / most, scores[other] / most)
    for played in rules.history[: -REMEMBERED - 1 : -1]:
        seen += (1 if played.cards[side] == GREEN else -1 for side in (own, other))
    return seen + [0] * (TRAINING.size - len(seen))


TRAINING: Training[Colors] = Training(
    observe=observe,
    size=4 + 2 * REMEMBERED,
    options={"reveal_seconds": "0.25", "wait_for_start": "false"},
    taps=True,
)
