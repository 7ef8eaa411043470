"""One person's result in one match."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from duocade_kit import Game, Match


@dataclass(frozen=True, kw_only=True)
class Score:
    match_id: str
    game: str
    seat: int = 1
    board: str = ""
    name: str = ""
    points: int  # as the rules count them; `Game.shown_score` places the decimal point
    rounds: int = 0
    seed: int = 0
    digest: str = ""
    began_us: int = 0  # since 1970
    options: Mapping[str, str] = field(default_factory=dict)  # all of them
    bots: tuple[str, ...] = ()  # one a seat: a bot's name, or "" for a person
    bag: Path | None = None

    @property
    def player(self) -> str:
        """Give what all spellings of one player's name have in common."""
        return unicodedata.normalize(
            "NFD", unicodedata.normalize("NFD", self.name).casefold()
        ).strip()

    def terms(self, game: Game[Any]) -> list[str]:
        """List what may have made it easier: options off their defaults, and bots as rivals."""
        changed = [
            f"{option.name}={self.options[option.name]}"
            for option in game.all_options
            if self.options.get(option.name) not in (None, option.format(option.default))
            and option.name != "names"
        ]
        return changed + [f"against {bot}" for bot in self.bots if bot]


def scores_of(match: Match[Any], match_id: str, began_us: int) -> list[Score]:
    """Give the scores that the people in a finished match made."""
    start, summary = match.start, match.summary()
    options = dict(start.options)
    if "dip" in match.game.controls:  # the switches may have been moved since tick 0
        options["dip"] = str(match.controls["dip"])
    return [
        Score(
            match_id=match_id,
            game=match.game.name,
            seat=entry.seat,
            board=entry.board,
            name=entry.name.strip(),
            points=entry.score,
            rounds=entry.rounds,
            seed=start.seed,
            digest=summary.digest,
            began_us=began_us,
            options=options,
            bots=start.bots,
        )
        for entry in match.rules.entries()
        if not start.bots[entry.seat - 1]
    ]
