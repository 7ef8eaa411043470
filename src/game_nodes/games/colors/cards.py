"""The cards, what they pay, and the record of a round."""

from dataclasses import dataclass
from typing import Literal

Card = Literal["green", "red"]
GREEN: Card = "green"
RED: Card = "red"

CARDS: tuple[dict[str, Card], ...] = ({"p1_a": GREEN, "p1_b": RED}, {"p2_a": GREEN, "p2_b": RED})
PAYOFFS: dict[str, dict[tuple[Card, Card], tuple[int, int]]] = {
    "original": {
        (GREEN, GREEN): (5, 5), (RED, RED): (-5, -5), (RED, GREEN): (10, 0), (GREEN, RED): (0, 10),
    },
    "classic": {
        (GREEN, GREEN): (3, 3), (RED, RED): (1, 1), (RED, GREEN): (5, 0), (GREEN, RED): (0, 5),
    },
}  # fmt: skip


@dataclass(frozen=True)
class Round:
    """Each field has player 1's value, then player 2's."""

    cards: tuple[Card, Card]
    reactions_us: tuple[int, int]  # from the player's own prompt to the press, less any pause
    payoffs: tuple[int, int]  # as the table has them, even where a score stops at 0
    scores: tuple[int, int]  # after the round
