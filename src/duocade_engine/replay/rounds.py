"""A recorded match as its game's table of rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from duocade_engine.match.journal.notes import CATCH_UP_TICKS
from duocade_engine.match.journal.recording import Difference, Recording
from duocade_engine.match.journal.rules import game_named
from duocade_engine.replay.playback import Playback
from duocade_engine.storage.bags.matches import read_matches
from duocade_engine.storage.bags.reader import in_bag
from duocade_kit import SECOND_US, BadInput, Game, MatchInfo, Names, Seat


@dataclass(frozen=True)
class MatchRounds:
    game: str
    match_id: str
    began_us: int
    columns: Sequence[str]
    rows: list[Sequence[object]]
    difference: Difference | None  # from its journal


@dataclass(frozen=True)
class BagRounds:
    bag: Path
    matches: list[MatchRounds]
    left_out: list[str]  # a line on each match that cannot be used


def rounds_in(bag: Path, given: Game[Any] | None) -> BagRounds:
    """Return the rounds of those of a bag's matches whose game has a table of them."""
    contents, matches = read_matches(bag), []
    for recording in contents.matches:
        game, began_us = recording.opening.game, recording.opening.began_us
        if _has_round_table(game, given):
            with in_bag(bag):
                columns, rows = play_rounds(playback := Playback(recording, given))
            matches.append(
                MatchRounds(game, recording.match_id, began_us, columns, rows, playback.difference)
            )
            if playback.difference:  # no table will be made
                break
    return BagRounds(bag, matches, contents.left_out)


def _has_round_table(name: str, given: Game[Any] | None) -> bool:
    game = game_named(name, given)
    return bool(game and game.round_table)


def play_rounds(playback: Playback) -> tuple[Sequence[str], list[Sequence[object]]]:
    """Play a match to the end of its journal, and return the table's columns and rows."""
    game, match, recording = playback.game, playback.match, playback.recording
    if not game.round_table:
        raise BadInput(f"version {game.version} of {game.name} has no table of rounds")
    journal_ticks = [0]
    while not playback.finished:
        if playback.step().number == len(journal_ticks):
            journal_ticks.append(match.ticks)
    began = datetime.fromtimestamp(recording.opening.began_us // SECOND_US, timezone.utc)
    names = (o.parse(playback.start.options[o.name]) for o in game.options if isinstance(o, Names))
    info = _RecordedMatch(
        match_id=recording.match_id,
        start_time=began.isoformat(),
        seed=playback.start.seed,
        players=tuple(owner.seat.kind for owner in recording.seating.owners()),
        recording=recording,
        journal_ticks=journal_ticks,
        option_names=next(names, ()) or ("", ""),
    )
    return game.round_table.columns, list(game.round_table.rows(match.rules, info))


@dataclass(frozen=True)
class _RecordedMatch(MatchInfo):
    recording: Recording
    journal_ticks: Sequence[int]  # for each tick of the rules. The journal counts pauses too
    option_names: Sequence[str]

    def seats_between(self, first: int, last: int) -> tuple[Seat, ...]:
        seating, events = self.recording.seating, self.recording.events
        first, last = self.journal_ticks[max(first - 1, 0)] + 1, self.journal_ticks[last]
        seats = [owner.seat for owner in seating.owners_between(first, last, events)]
        # The option does not name someone who took the match over.
        is_original = not seating.is_taken_over(last)
        return tuple(
            replace(seat, name=seat.name or name) if is_original or seat.bot else seat
            for seat, name in zip(seats, self.option_names, strict=False)
        )

    def was_interrupted(self, first: int, last: int) -> bool | None:
        start, end = self.journal_ticks[first], self.journal_ticks[last]
        paused = end - start > last - first
        stalled = any(start - CATCH_UP_TICKS <= tick < end for tick in self.recording.stalls)
        if paused or stalled or any(start in late for late in self.recording.late):
            return True
        return False if self.recording.opening.format > 1 else None  # format 1 has no stall notes
