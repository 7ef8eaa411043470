"""What an experimenter can set."""

from duocade_kit import Choice, Duration, Flag, Names, Number, StudyLabel

from .cards import PAYOFFS

MOST_ROUNDS = 10_000


TABLE = Choice(
    "payoffs", "original", "what the cards pay", choices=tuple(PAYOFFS), for_players=True
)
TARGET = Number(
    "target", 50, "the score that ends the match", low=1, high=100_000, for_players=True
)
MAX_ROUNDS = Number("max_rounds", 200, "when to give up on the target", low=1, high=MOST_ROUNDS)
ROUNDS = Number(
    "rounds", 0, "a fixed count of rounds, or 0 to play to the target", low=0, high=MOST_ROUNDS
)
REVEAL = Duration("reveal_seconds", 3000, "how long both cards are shown", low=0, high=600_000)
LAMPS = Choice(
    "lamps", "both", "what a choice lights: private is the card's lamp", choices=("both", "private")
)
WAIT_FOR_START = Flag("wait_for_start", False, "wait for the start button before round 1")
SHOW_TERMS = Flag("show_terms", False, "show the payoffs and the target", for_players=True)
NAMES = Names("names", (), "player 1 and player 2")
STUDY = StudyLabel("study", "", "a label for matches that are never pruned or ranked", longest=250)

ALL = (TABLE, TARGET, MAX_ROUNDS, ROUNDS, REVEAL, LAMPS, WAIT_FOR_START, SHOW_TERMS, NAMES, STUDY)
