"""What can be set."""

from dataclasses import dataclass

from duocade_kit import BadInput, Choice, Number, Option, Text

from .seats import LONGEST_NAME


@dataclass(frozen=True)
class Names(Option[tuple[str, ...]]):
    """Two names, or none."""

    def parse(self, text: str) -> tuple[str, ...]:
        if not text.strip():
            return ()
        one = Text(f"each of {self.name}", "", "", longest=LONGEST_NAME)
        names = tuple(one.parse(name.strip()) for name in text.split(",", 2))
        if len(names) != 2 or not all(names):
            raise BadInput(f"{self.name} must be {self.allowed}")
        return names

    @property
    def allowed(self) -> str:
        return "two names with a comma between them, such as Blue,Red"

    def format(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


NAMES = Names("names", (), "the blue and the red player, who are otherwise asked")
LEVEL = Choice("level", "ask", "how alike the colours are", choices=("ask", "1", "2", "3"))
PALETTE = Choice("palette", "basic", "level 2's colours: 14, or all 63", choices=("basic", "all"))
ROUNDS = Number("rounds", 5, "the right calls that make a match", low=1, high=99)
RANK = Choice("rank", "total", "the order of the table at first", choices=("total", "per_round"))

ALL = (NAMES, LEVEL, PALETTE, ROUNDS, RANK)
