"""Writes episodes as bags."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import cast

from duocade_engine.match.journal.writer import JournalWriter
from duocade_engine.messages.journal import JournalEntry, Opening
from duocade_engine.offline.match import OfflineMatch
from duocade_engine.storage.recorder.paths import checked_folder
from duocade_engine.system.clocks import wall_us
from duocade_gym.snapshots import reader_of
from duocade_kit import Bots, Match, ticks

AGENT = "agent"  # what a bag calls the player in an agent's seat
CHUNK_TICKS = ticks(seconds=10)  # nobody watches it arrive, and a few long entries cost less


class EpisodeJournal:
    """An episode's journal, in memory. Make it at tick 0, for a match that has a digest."""

    def __init__(self, episode: OfflineMatch) -> None:
        self._episode, self._written = episode, 0  # the last tick that it has
        self._writer = JournalWriter(episode.match, began_us=wall_us(), ranked=False)

    def follow(self) -> None:
        """Write a chunk if one is due. Call it after every step."""
        if self._episode.match.ticks - self._written >= CHUNK_TICKS:
            self._write_chunk()

    def close(self) -> list[JournalEntry]:
        self._write_chunk()
        self._writer.close()
        return self._writer.take_entries()

    def _write_chunk(self) -> None:
        history, now = self._episode.history or {}, self._episode.match.ticks
        since = range(self._written + 1, now + 1)
        self._writer.flush((tick, event) for tick in since for event in history.get(tick, ()))
        self._written = now


class EpisodeRecorder:
    """Writes each episode to a new bag in `folder`. `seats` are those of the agents."""

    def __init__(self, folder: Path, seats: Collection[int]) -> None:
        self._folder, self._seats = checked_folder(folder / "episode").parent, seats
        self._count = 0

    def write(self, episode: OfflineMatch, journal: EpisodeJournal | None) -> Path:
        """Return the bag. An episode with no `journal` is played again for one."""
        from duocade_engine.storage.recorder.whole_journal import write_journal  # slow to load

        first, *others = (journal or _played_again(episode)).close()
        opening = cast(Opening, first.body)
        bots = enumerate(opening.start.bots, 1)
        seated = tuple(AGENT if seat in self._seats else bot for seat, bot in bots)
        opening = replace(opening, start=replace(opening.start, bots=seated))
        self._count += 1
        # The count keeps the episodes in order, since many may begin in one second.
        name = first.match_id.replace(f"_{opening.game}_", f"_{self._count:06}_{opening.game}_", 1)
        entries = [replace(first, body=opening), *others]
        write_journal(entries, opening.began_us, self._folder / name)
        return self._folder / name


def _played_again(episode: OfflineMatch) -> EpisodeJournal:
    played, history = episode.match, episode.history or {}
    match = Match(played.game, played.start, reader_of(played.resources, lambda name: None))
    again = OfflineMatch(match, played.ticks, bots=Bots(match, ()), history={})
    journal = EpisodeJournal(again)
    while not again.finished:
        again.step(history.get(match.ticks + 1, ()))
        journal.follow()
    return journal
