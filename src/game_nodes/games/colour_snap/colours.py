"""A user's own list of colours."""

import re
from dataclasses import dataclass

from duocade_kit import BadInput, Option, choose

from .deck import DARK, strengths

# Red, green and blue, each as a strength from 0 to 3.
NAMED = {
    "red": "300", "green": "030", "blue": "003", "yellow": "330", "cyan": "033", "magenta": "303",
    "white": "333", "orange": "310", "lime": "230", "teal": "011", "navy": "001", "purple": "102",
    "pink": "312", "brown": "110", "grey": "111", "gray": "111",
}  # fmt: skip
LONGEST_LIST = 1000  # characters


@dataclass(frozen=True)
class Colours(Option[tuple[int, ...]]):
    def parse(self, text: str) -> tuple[int, ...]:
        if len(text) > LONGEST_LIST:
            raise BadInput(f"{self.name} may have {LONGEST_LIST} characters, not {len(text)}")
        words = re.findall(r"[^\s,;]+", text)
        colours = tuple(dict.fromkeys(map(self._colour, words)))
        if len(colours) == 1:
            raise BadInput(f"{self.name} needs two or more that the lamp shows differently")
        return colours

    @property
    def allowed(self) -> str:
        return "a list such as red,orange,#00ffaa,012"

    def format(self, value: tuple[int, ...]) -> str:
        return ",".join("{}{}{}".format(*strengths(colour)) for colour in value)

    def _colour(self, word: str) -> int:
        if re.fullmatch("#?[0-9a-f]{6}|#[0-9a-f]{3}", word, re.IGNORECASE):
            digits = word.removeprefix("#")
            digits = digits if len(digits) == 6 else "".join(2 * digit for digit in digits)
            red, green, blue = (round(byte / 85) for byte in bytes.fromhex(digits))
        elif re.fullmatch("[0-3]{3}", word):
            red, green, blue = map(int, word)
        elif word[0] in "#0123456789":
            raise BadInput(
                f"{self.name}: {word!r} is neither #RRGGBB nor three strengths from 0 to 3"
            )
        else:
            red, green, blue = map(int, NAMED[choose("colour", word, NAMED)])
        if (colour := red | green << 2 | blue << 4) == DARK:
            raise BadInput(f"{self.name}: {word!r} is too dark for the lamp to show")
        return colour
