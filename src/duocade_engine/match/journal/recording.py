"""One match's journal, put together from its entries and checked for sense."""

from dataclasses import dataclass
from typing import Any

from duocade_engine.match.journal import notes
from duocade_engine.match.journal.seating import Seating
from duocade_engine.messages.journal import Chunk, End, JournalEntry, Opening, Resource
from duocade_kit import TICKS_PER_SECOND, BadInput, Event, ticks
from duocade_kit.errors import quoted
from duocade_kit.files.text import parse_json
from duocade_kit.options import parse_decimal

MAX_HOURS = 24
MAX_TICKS = ticks(seconds=MAX_HOURS * 3600)
MAX_CHUNK_TICKS = ticks(seconds=600)  # or a few bytes could ask for hours of work


@dataclass(frozen=True, order=True)
class Difference:
    """A stretch of ticks, both ends included, in which a journal is not what its match gives."""

    first: int
    last: int
    what: str

    def __str__(self) -> str:
        where = f"ticks {self.first} to {self.last}"
        if self.first == self.last:
            where = f"tick {self.last}"
        return f"{where} ({self.last / TICKS_PER_SECOND:.1f} s): {self.what}"


class StartsLate(BadInput):
    """The journal's beginning is missing."""


def check_length(entry: JournalEntry) -> None:
    if entry.tick > MAX_TICKS:
        raise BadInput(f"the match is over the limit of {MAX_HOURS} hours")


class Recording:
    """A whole journal. Make it from a match's first entry, and `add` the others in order."""

    def __init__(self, first: JournalEntry) -> None:
        if first.sequence or first.tick or not isinstance(first.body, Opening):
            raise StartsLate(
                f"the journal starts late, at tick {first.tick}: the match's beginning is missing; "
                "start the recorder before a match ends"
            )
        self.match_id = first.match_id
        self.opening = first.body
        self.ticks = 0  # the last that it covers
        self.events: dict[int, list[Event]] = {}  # by tick
        self.digests = {0: first.digest}  # by tick
        self.resources: dict[str, Any] = {}
        self.seating = Seating(self.opening.start.bots)
        self.stalls: list[int] = []  # the ticks after which the cabinet lost time
        self.late: list[range] = []  # the ticks that were shown late
        self.seed_was_chosen = False
        self.end: End | None = None
        self.growing = False  # whether more entries are expected, as it arrives on the topic
        self.loss = ""  # why it stopped arriving before its end
        self.contradiction: Difference | None = None  # the first place where it contradicts itself
        self.entries = 1

    def add(self, entry: JournalEntry) -> None:
        check_length(entry)
        if entry.sequence != self.entries:
            raise BadInput(
                f"the journal has a gap after tick {self.ticks}: "
                f"entry {self.entries} is missing, and the next is {entry.sequence}"
            )
        if (self.end and not notes.may_follow_end(entry.body)) or entry.tick < self.ticks:
            raise BadInput(f"the journal is out of order at entry {entry.sequence}")
        if entry.tick - self.ticks > MAX_CHUNK_TICKS:
            raise BadInput(f"entry {entry.sequence} is over the limit of {MAX_CHUNK_TICKS} ticks")
        self.entries += 1
        if self.digests.setdefault(entry.tick, entry.digest) != entry.digest:
            self.contradict(entry.tick, entry.tick, "the journal has two digests for it")
        match entry.body:
            case Chunk(events):
                for tick, event in events:
                    self._add_event(tick, event, entry.tick)
            case Resource(name, text):
                self._add_resource(name, text)
            case End() as end:
                self.end = end
            case opening if opening != self.opening:
                self.contradict(entry.tick, entry.tick, "the repeated opening is not the first one")
        self.ticks = entry.tick

    def parse_tick(self, flag: str, text: str) -> int:
        """Read a moment of this match that a user gave in seconds."""
        seconds = parse_decimal(flag, text)
        tick = round(seconds * TICKS_PER_SECOND)
        # The length as it is printed, to a tenth, must be a valid moment.
        if seconds < 0 or tick > self.ticks + ticks(ms=50):
            length = self.ticks / TICKS_PER_SECOND
            raise BadInput(
                f"{flag} must be from 0 to the match's {length:.1f} s, not {text.strip()}"
            )
        return min(int(tick), self.ticks)

    def crashes_at(self, tick: int) -> bool:
        return bool(self.end and self.end.reason == "crashed" and tick == self.ticks)

    def contradict(self, first: int, last: int, what: str) -> None:
        self.contradiction = self.contradiction or Difference(min(first, last), last, what)

    def _add_event(self, tick: int, event: Event, covered: int) -> None:
        if self.ticks < tick <= covered:
            self.events.setdefault(tick, []).append(event)
        else:
            self.contradict(self.ticks + 1, covered, f"an event among them is for tick {tick}")

    def _add_resource(self, name: str, text: str) -> None:
        try:
            value = parse_json(text)
        except ValueError:
            raise BadInput(
                f"the journal's resource {quoted(name)} is not JSON, or too large"
            ) from None
        if not name.startswith(notes.PREFIX):
            self.resources.setdefault(name, value)
            return
        try:
            self._add_note(name, value)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise BadInput(f"the journal's note {quoted(name)} is damaged") from None

    def _add_note(self, name: str, value: Any) -> None:
        match name:
            case notes.SEATS | notes.NAME:
                self.seating.add_note(name, value)
            case notes.STALL:
                self.stalls.append(int(value["tick"]))
            case notes.LATE:
                first = int(value["tick"]) + 1
                self.late.append(range(first, first + min(int(value["count"]), MAX_TICKS)))
            case notes.CHOSEN_SEED:
                self.seed_was_chosen = True
