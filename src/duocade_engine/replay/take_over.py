"""From a moment in a replay to a live match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from duocade_engine.cabinet import CabinetConfig
from duocade_engine.journal.playback import Playback
from duocade_engine.messages.journal import JournalEntry
from duocade_engine.resources import Resources
from duocade_engine.runner import MatchRunner
from duocade_kit import AT_REST, Event, Match, StudyLabel, time_of


def take_over(
    playback: Playback,
    tick: int,
    config: CabinetConfig,
    resources: Resources,
    publish: Callable[[JournalEntry], None],
) -> MatchRunner:
    """Give a started runner whose match is the recorded one up to that tick, or else the next."""
    game, recording, start = playback.game, playback.recording, playback.start
    resources.use_bag(game, start.options, recording.resources)
    bots = tuple(name if name in game.bots else "" for name in start.bots)
    no_study = {option.name: "" for option in game.options if isinstance(option, StudyLabel)}
    start = replace(
        start, bots=("", *bots[1:]) if all(bots) else bots, options={**start.options, **no_study}
    )
    if tick >= recording.ticks and recording.end and recording.end.reason != "stopped":
        start = start.following(_released(playback.match))
        runner = MatchRunner(game, start, config, resources, publish)
        runner.start()
        return runner
    runner = MatchRunner(game, start, config, resources, publish, recording.resources)
    runner.take_over(recording.events.get(each, ()) for each in range(1, tick + 1))
    runner.step([Event(*pair, time_of(tick + 1)) for pair in _released(runner.match).items()])
    return runner


def _released(match: Match[Any]) -> dict[str, int]:
    """Release the recorded player's controls. The dial and the switches stay where they are."""
    return {**AT_REST, "dial": match.controls["dial"], "dip": match.controls["dip"]}
