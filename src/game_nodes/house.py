"""The options and parts of one cabinet, from which each match gets its start."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from duocade_kit import BadInput, Game, Start, choose
from duocade_kit.options import parse_pairs, settle
from duocade_kit.screens import DISPLAYS
from duocade_kit.start import DIRECT_GRACE_US
from game_nodes import catalogue


def fresh_seed() -> int:
    return secrets.randbits(32)


@dataclass(frozen=True)
class HouseRules:
    """What holds for every match on one cabinet."""

    options: Sequence[str] = ()  # each as game.name=value
    displays: Collection[str] = DISPLAYS
    grace_us: int = DIRECT_GRACE_US

    def with_options(self, game: Game[Any], options: Iterable[str]) -> "HouseRules":
        """Add and check options, `name=value` for that game or `game.name=value` for any."""
        added = []
        for name, value in parse_pairs(options).items():
            prefix, _, option = name.rpartition(".")
            owner = catalogue.find(prefix) if prefix else game
            option = choose(f"option of {owner.name}", option, [o.name for o in owner.all_options])
            settle(owner.all_options, {option: value})
            added.append(f"{owner.name}.{option}={value}")
        return replace(self, options=(*self.options, *added))

    def given(self, game: Game[Any]) -> dict[str, str]:
        """Give the options that were set for a game."""
        prefix = f"{game.name}."
        pairs = parse_pairs(self.options).items()
        return {name.removeprefix(prefix): text for name, text in pairs if name.startswith(prefix)}

    def lacks(self, game: Game[Any]) -> list[str]:
        """List the displays that a game cannot do without, and that this cabinet has not."""
        return [d for d in game.displays if d not in self.displays and d not in game.without]

    def start(self, game: Game[Any], seed: int, bots: Iterable[str] = ()) -> Start:
        if missing := self.lacks(game):
            raise BadInput(f"{game.name} needs a display that this cabinet lacks: {missing[0]}")
        options: dict[str, str] = {}
        for display, defaults in game.without.items():
            if display not in self.displays:
                options |= defaults
        start = Start.of(game, seed, options | self.given(game), bots)
        return replace(start, grace_us=self.grace_us)
