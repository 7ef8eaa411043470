"""Stores a ranked match's scores and saved values."""

from typing import Any

from duocade_engine.scores.cache import ScoreCache
from duocade_engine.scores.score import scores_of
from duocade_kit import Match, Tick


class ScoreRecorder:
    """Make it at tick 0, and call `follow` after every step."""

    def __init__(self, match: Match[Any], match_id: str, began_us: int, cache: ScoreCache) -> None:
        self._match, self._match_id, self._began_us = match, match_id, began_us
        self._cache = cache
        self._dip = match.controls["dip"]  # as it stood when the opening screen was left
        self._opening = True
        self._entered = False

    def follow(self, tick: Tick) -> None:
        match = self._match
        if self._opening:
            self._dip, self._opening = match.controls["dip"], match.rules.phase == "opening"
        for key, value_json in tick.saved.items():
            self._cache.save(match.game.name, key, value_json)
        if match.ending == "over" and not self._entered:
            self._entered = True
            self._cache.add(
                scores_of(match, self._match_id, began_us=self._began_us, dip=self._dip)
            )
