"""What an experimenter can set."""

import re

from duocade_kit import BadInput, Choice, Duration, Flag, Number, Text

from .cards import PAYOFFS

MOST_ROUNDS = 10_000


class Pair(Text):
    """Text that is empty, or has something on each side of one comma."""

    def parse(self, text: str) -> str:
        pair = re.sub(r"\s*,\s*", ",", super().parse(text))
        if pair and not re.fullmatch("[^,]+,[^,]+", pair):
            raise BadInput(f"{self.name} must be {self.allowed}")
        return pair

    @property
    def allowed(self) -> str:
        return "two names with a comma between them, such as A,B"


TABLE = Choice("payoffs", "original", "what the cards pay", choices=tuple(PAYOFFS))
TARGET = Number("target", 50, "the score that ends the match", low=1, high=100_000)
MAX_ROUNDS = Number("max_rounds", 200, "when to give up on the target", low=1, high=MOST_ROUNDS)
ROUNDS = Number(
    "rounds", 0, "a fixed count of rounds, or 0 to play to the target", low=0, high=MOST_ROUNDS
)
REVEAL = Duration("reveal_seconds", 3000, "how long both cards are shown", low=0, high=600_000)
LAMPS = Choice(
    "lamps", "both", "what a choice lights: private is the card's lamp", choices=("both", "private")
)
WAIT_FOR_START = Flag("wait_for_start", False, "wait for the start button before round 1")
NAMES = Pair("names", "", "player 1 and player 2", longest=250)
STUDY = Text("study", "", "a label for matches that are never pruned or ranked", longest=250)

ALL = (TABLE, TARGET, MAX_ROUNDS, ROUNDS, REVEAL, LAMPS, WAIT_FOR_START, NAMES, STUDY)
