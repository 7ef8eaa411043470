"""A song as the selection screen lists it, before any of its steps are read."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from duocade_kit import choose, plain
from game_nodes.games.pump_it_up.checked import field, require

MAX_EDITIONS = 100
MAX_TEXT = 1000


def slug(title: str) -> str:
    """Reduce a title to what is safe in a sound's name."""
    return "_".join(re.findall("[a-z0-9]+", plain(title).lower()))[:40] or "song"


@dataclass(frozen=True)
class Edition:
    """One of a song's charts."""

    key: str  # names its chart and its sound; a user's ends in the chart's fingerprint
    label: str = ""  # a StepMania chart's difficulty and meter
    kind: str = ""  # "single" or "double" for a StepMania chart; the others suit every mode
    too_dense: bool = False

    def answers_to(self, difficulty: str) -> bool:
        words = self.label.casefold().split()
        return difficulty.casefold().split() in (words, words[:-1], words[-1:])


@dataclass(frozen=True)
class Listing:
    title: str
    editions: tuple[Edition, ...] = ()  # singles before doubles, and the easiest first
    problem: str = ""  # why it has none

    def editions_for(self, mode: str) -> Sequence[Edition]:
        """Give the charts that were made for a mode, or all of them if none was."""
        kind = {"single": "single", "versus": "single", "double": "double"}.get(mode)
        return [edition for edition in self.editions if edition.kind == kind] or self.editions

    def edition(self, mode: str, difficulty: str) -> Edition:
        """Find a chart by its difficulty, its meter or both. With neither, give the easiest."""
        editions = self.editions_for(mode)
        for edition in editions:
            if not difficulty or edition.answers_to(difficulty):
                return edition
        by_label = {edition.label: edition for edition in editions if edition.label}
        return by_label[choose("difficulty", difficulty, by_label)]

    def to_json(self) -> dict[str, Any]:
        editions = [asdict(edition) for edition in self.editions]
        return {"title": self.title, "editions": editions, "problem": self.problem}

    @classmethod
    def from_json(cls, record: Any) -> "Listing":
        editions, problem = field(record, "editions", list), _text(record, "problem")
        require(len(editions) <= MAX_EDITIONS and bool(editions) != bool(problem), "a song")
        return cls(_text(record, "title"), tuple(map(_edition, editions)), problem)


def _text(record: Any, name: str) -> str:
    text = field(record, name, str)
    require(len(text) <= MAX_TEXT and text.isprintable(), repr(name))
    return text


def _edition(record: Any) -> Edition:
    key = _text(record, "key")
    # The key becomes a sound's name, so it must never look like a path.
    require(re.fullmatch("[a-z0-9_]+", key), "a chart's key")
    return Edition(
        key, _text(record, "label"), _text(record, "kind"), field(record, "too_dense", bool)
    )
