"""The options and parts of one cabinet, from which each match gets its start."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from duocade_kit import BadInput, Display, Game, Start, choose
from duocade_kit.options import parse_pairs, settle
from duocade_kit.screens import DISPLAYS
from duocade_kit.start import DIRECT_GRACE_US
from duocade_kit.text_lcd import MAX_COLUMNS, MAX_ROWS
from game_nodes import catalogue
from game_nodes.catalogue import MENU


def fresh_seed() -> int:
    return secrets.randbits(32)


def _option_of(game: Game[Any], name: str) -> str:
    try:
        return choose(f"option of {game.name}", name, [each.name for each in game.all_options])
    except BadInput as error:
        if game.name == MENU:
            raise BadInput(f"{error}, or give a game's option as GAME.NAME=VALUE") from None
        raise


@dataclass(frozen=True)
class HouseRules:
    """What holds for every match on one cabinet."""

    options: Sequence[str] = ()  # each as game.name=value
    displays: Collection[str] = DISPLAYS
    grace_us: int = DIRECT_GRACE_US
    text_size: tuple[int, int] = (MAX_COLUMNS, MAX_ROWS)

    def with_options(self, game: Game[Any], options: Iterable[str]) -> "HouseRules":
        """Add and check options, `name=value` for that game or `game.name=value` for any."""
        added = []
        for name, value in parse_pairs(options).items():
            prefix, _, option = name.rpartition(".")
            owner = catalogue.find(prefix) if prefix else game
            option = _option_of(owner, option)
            settle(owner.all_options, {option: value})
            added.append(f"{owner.name}.{option}={value}")
        return replace(self, options=(*self.options, *added))

    def given(self, game: Game[Any]) -> dict[str, str]:
        """Give the options that were set for a game."""
        prefix = f"{game.name}."
        pairs = parse_pairs(self.options).items()
        return {name.removeprefix(prefix): text for name, text in pairs if name.startswith(prefix)}

    def shown_on(self, game: Game[Any]) -> tuple[Display, ...]:
        """Give the displays that a game would be shown on here: none if it cannot be played."""
        return () if self.lacks(game) else tuple(d for d in game.displays if self._has(d, game))

    def lacks(self, game: Game[Any]) -> list[str]:
        """List the displays that a game cannot do without, and that this cabinet has not."""
        return [d for d in game.displays if not self._has(d, game) and d not in game.without]

    def playable(self) -> list[Game[Any]]:
        return [game for game in catalogue.all_games() if self.shown_on(game)]

    def has_menu(self) -> bool:
        """Tell whether there is a choice of games, and a display to offer it on."""
        return bool(self.shown_on(catalogue.find(MENU))) and len(self.playable()) > 1

    def opens(self, game: Game[Any]) -> Game[Any]:
        """Give the game that was asked for, or the one that stands in for a missing menu."""
        if game.name != MENU or self.has_menu():
            return game
        if games := self.playable():
            return games[0]
        displays = ", ".join(self.displays) or "none"
        raise BadInput(f"no game can be played on this cabinet's displays: {displays}")

    def start(self, game: Game[Any], seed: int, bots: Iterable[str] = ()) -> Start:
        if missing := self.lacks(game):
            size = " of {}x{}".format(*game.text_size) if missing[0] in self.displays else ""
            raise BadInput(
                f"{game.name} needs a display that this cabinet lacks: {missing[0]}{size}"
            )
        if game.name == MENU and tuple(bots):
            raise BadInput(
                "the menu has no seats for bots: name a game, or choose them in the menu"
            )
        options: dict[str, str] = {}
        for display, defaults in game.without.items():
            if not self._has(display, game):
                options |= defaults
        start = Start.of(game, seed, options | self.given(game), bots)
        return replace(start, grace_us=self.grace_us)

    def _has(self, display: Display, game: Game[Any]) -> bool:
        fits = all(need <= room for need, room in zip(game.text_size, self.text_size, strict=True))
        return display in self.displays and (display != "text" or fits)
