"""Puts together the journals that arrive on the topic, as from `ros2 bag play`."""

from collections import deque
from dataclasses import dataclass, field

from duocade_engine.match.journal.recording import Recording
from duocade_engine.messages.journal import JournalEntry
from duocade_kit import BadInput, ticks
from duocade_kit.errors import quoted

MAX_MATCHES = 16  # that are arriving, and that wait to be shown
MAX_EARLY = 100_000  # entries of one match that came before their turn
SILENCE_TICKS = ticks(seconds=5)  # a live journal has ten entries a second
_NO_BEGINNING = (
    "its journal's beginning is missing. If the bag was already playing when this cabinet started, "
    "play it again; or else the match began before the recording did"
)


@dataclass
class _Arriving:
    heard_at: int
    is_a_repeat: bool  # its match has only just arrived whole
    recording: Recording | None = None
    early: dict[int, JournalEntry] = field(default_factory=dict)  # by sequence


class Arrivals:
    """The journals that are arriving. Entries may come twice, or out of order.

    Each recording grows while it is watched. Call `advance` at every tick, so that it can tell
    when a journal has stopped.
    """

    def __init__(self) -> None:
        self.failure = ""  # why the last journal that stopped could not be shown at all
        self._ticks = 0
        self._arriving: dict[str, _Arriving] = {}  # by match id
        self._whole: deque[str] = deque(maxlen=MAX_MATCHES)  # match ids
        self._ready: deque[Recording] = deque(maxlen=MAX_MATCHES)
        self._problems: list[str] = []

    def add(self, entry: JournalEntry) -> None:
        if entry.match_id not in self._arriving:
            if len(self._arriving) == MAX_MATCHES:
                self._give_up(next(iter(self._arriving)))
            self._arriving[entry.match_id] = _Arriving(self._ticks, entry.match_id in self._whole)
        journal = self._arriving[entry.match_id]
        has = journal.recording.entries if journal.recording else 0
        if entry.sequence >= has and len(journal.early) < MAX_EARLY:
            journal.early[entry.sequence], journal.heard_at = entry, self._ticks
            try:
                self._put_in_order(journal)
            except BadInput as error:
                self._give_up(entry.match_id, str(error))

    def advance(self) -> list[str]:
        """Count a tick, and return why any journal cannot be shown."""
        self._ticks += 1
        for match_id, journal in list(self._arriving.items()):
            if self._ticks - journal.heard_at > SILENCE_TICKS:
                self._give_up(match_id)
        problems, self._problems = self._problems, []
        return problems

    def take(self) -> Recording | None:
        """Return the next match to show, if one has begun."""
        return self._ready.popleft() if self._ready else None

    def drop_waiting(self) -> None:
        """Forget the matches that wait to be shown."""
        self._ready.clear()

    def _put_in_order(self, journal: _Arriving) -> None:
        if not journal.recording and 0 in journal.early:
            journal.recording = Recording(journal.early.pop(0))
            journal.recording.growing = True
        if not (recording := journal.recording):
            return
        while not recording.end and (entry := journal.early.pop(recording.entries, None)):
            had_begun = bool(recording.ticks)
            recording.add(entry)
            # All that the rules read at tick 0 has come once a later tick has.
            if recording.ticks and not had_begun:
                self._ready.append(recording)
        if recording.end:
            recording.growing = False
            self._whole.append(recording.match_id)
            del self._arriving[recording.match_id]

    def _give_up(self, match_id: str, cause: str = "") -> None:
        journal = self._arriving.pop(match_id)
        if recording := journal.recording:
            lacks = f"entry {recording.entries} is missing" if journal.early else "with no end"
            recording.growing = False
            recording.loss = cause or f"the journal stops at tick {recording.ticks}, {lacks}"
            if recording.ticks:  # its viewer says so
                return
        elif journal.is_a_repeat and not cause:
            return
        cause = recording.loss if recording else cause or _NO_BEGINNING
        self.failure = f"{quoted(match_id)} is not shown: {cause}"
        self._problems.append(self.failure)
