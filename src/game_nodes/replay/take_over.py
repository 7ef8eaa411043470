"""From a moment in a replay to a live match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from duocade_bus.messages.journal import JournalEntry
from duocade_kit import AT_REST, Event, Game, Match, time_of
from game_nodes.cabinet import Cabinet
from game_nodes.house import HouseRules
from game_nodes.journal.playback import Playback
from game_nodes.journal.recording import Recording
from game_nodes.outside.watched import open_match
from game_nodes.shelf import Shelf


class BagShelf(Shelf):
    """A bag names no file to read, so the song that its options choose comes from the bag too."""

    recording: Recording | None = None

    def read(self, game: Game[Any], name: str) -> Any:
        if recording := self.recording:
            chosen = f"songs/find/{recording.opening.start.options.get('song', '').strip()}"
            if name == chosen or (name.startswith("songs/chart/") and name in recording.resources):
                return recording.resources.get(name)
        return super().read(game, name)


def take_over(
    playback: Playback,
    tick: int,
    house: HouseRules,
    shelf: BagShelf,
    publish: Callable[[JournalEntry], None],
) -> Cabinet:
    """Give a running cabinet whose match is the recorded one up to that tick, or else the next."""
    game, recording, start = playback.game, playback.recording, playback.start
    shelf.recording = recording
    bots = tuple(name if name in game.bots else "" for name in start.bots)
    start = replace(
        start,
        bots=("", *bots[1:]) if all(bots) else bots,
        options={name: "" if name == "study" else text for name, text in start.options.items()},
    )
    if tick >= recording.ticks and recording.end and recording.end.reason != "stopped":
        start = start.following(_let_go(playback.match))
        cabinet = Cabinet(shelf.match(game, start), house, shelf, publish)
        cabinet.switch_on()
        return cabinet

    def read(name: str) -> Any:
        return recording.resources[name] if name in recording.resources else shelf.read(game, name)

    cabinet = Cabinet(open_match(game, start, read, shelf.tell), house, shelf, publish)
    cabinet.take_over(recording.events.get(each, ()) for each in range(1, tick + 1))
    cabinet.step([Event(*pair, time_of(tick + 1)) for pair in _let_go(cabinet.match).items()])
    return cabinet


def _let_go(match: Match[Any]) -> dict[str, int]:
    """Take the recorded player's hands off. The dial and the switches stay where they are."""
    return {**AT_REST, "dial": match.controls["dial"], "dip": match.controls["dip"]}
