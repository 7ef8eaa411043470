"""Players' names."""

import unicodedata
from dataclasses import dataclass

from duocade_kit.errors import BadInput
from duocade_kit.options import Option, Text

LONGEST_NAME = 100


def player_key(name: str) -> str:
    """Give what all spellings of one player's name have in common."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name.strip()).casefold())


@dataclass(frozen=True)
class Names(Option[tuple[str, ...]]):
    """An option for two names, or none."""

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
