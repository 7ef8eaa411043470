"""A song that has been read, with all of its charts."""

from dataclasses import dataclass
from pathlib import Path

from duocade_kit import SECOND_US, BadInput
from game_nodes.games.pump_it_up.chart import MAX_LENGTH_US, MAX_STEPS, Chart
from game_nodes.games.pump_it_up.listing import MAX_TEXT, Edition, Listing, slug


def one_line(text: str, longest: int = 100) -> str:
    """Make text from a file, or a file's name, fit to print and to store."""
    words = "".join(c if c.isprintable() else " " for c in text[: 4 * longest]).split()
    return " ".join(words)[:longest].strip()


def check_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise BadInput(f"the chart is over the limit of {MAX_STEPS:,} steps")


def check_length(seconds: float) -> None:
    if not abs(seconds) * SECOND_US <= MAX_LENGTH_US:
        raise BadInput(f"the song is over the limit of {MAX_LENGTH_US // SECOND_US // 60} minutes")


def broken(title: str, problem: str) -> Listing:
    return Listing(one_line(title), problem=one_line(problem, MAX_TEXT))


@dataclass(frozen=True)
class Part:
    """One chart, with what its file says about it."""

    chart: Chart
    difficulty: str = ""  # as the file spells it
    meter: int = 0
    kind: str = ""  # "single" or "double", for a StepMania chart
    audio: Path | None = None

    @property
    def label(self) -> str:
        return f"{self.difficulty} {self.meter or ''}".strip()


@dataclass(frozen=True)
class Song:
    title: str
    parts: tuple[Part, ...]  # in the file's order

    def key(self, part: Part) -> str:
        return f"{slug(self.title)}_{part.chart.fingerprint}"

    def part(self, key: str) -> Part | None:
        return next((part for part in self.parts if self.key(part) == key), None)

    def editions(self) -> list[tuple[Edition, Part]]:
        """List its charts as the selection screen does, each under a label of its own."""
        editions, seen = [], []
        for part in sorted(self.parts, key=lambda part: (part.kind == "double", part.meter)):
            seen.append((part.kind, part.label))
            repeat = seen.count(seen[-1])
            label = f"{part.label}#{repeat}" if repeat > 1 else part.label
            editions.append((Edition(self.key(part), label, part.kind, part.chart.too_dense), part))
        return editions

    def listing(self) -> Listing:
        return Listing(self.title, tuple(edition for edition, _ in self.editions()))
