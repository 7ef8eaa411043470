"""The options and parts of one cabinet, from which each match gets its start."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from duocade_kit import BadInput, Display, Game, Start, choose
from duocade_kit.game import VIEW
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
        return choose(f"option of {game.name}", name, [each.name for each in game.settings])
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
    guest: Game[Any] | None = None  # from a file that the user named

    def find(self, name: str) -> Game[Any]:
        """Look a game up by its name. Nothing is read from a path, so anyone may ask."""
        guest = self.guest
        if guest and name not in catalogue.OURS:
            name = choose("game", name, (*catalogue.names(), guest.name, MENU))
        return guest if guest and name == guest.name else catalogue.find(name)

    def with_options(self, game: Game[Any], options: Iterable[str]) -> "HouseRules":
        """Add and check options, `name=value` for that game or `game.name=value` for any."""
        added = []
        for name, value in parse_pairs(options).items():
            prefix, _, option = name.rpartition(".")
            owner = game if prefix in ("", game.name) else self.find(prefix)
            option = _option_of(owner, option)
            settle(owner.settings, {option: value})
            added.append(f"{owner.name}.{option}={value}")
        return replace(self, options=(*self.options, *added))

    def given(self, game: Game[Any]) -> dict[str, str]:
        """Give the options that were set for a game."""
        prefix = f"{game.name}."
        pairs = parse_pairs(self.options).items()
        return {name.removeprefix(prefix): text for name, text in pairs if name.startswith(prefix)}

    def view(self, game: Game[Any]) -> str:
        """Give the view that was asked for. The menu's holds for every game that has none."""
        pairs = parse_pairs(self.options)
        for_all = pairs.get(f"{MENU}.{VIEW.name}", VIEW.default)
        return VIEW.parse(pairs.get(f"{game.name}.{VIEW.name}", for_all))

    def fit(self, game: Game[Any]) -> Game[Any]:
        """Give a game as this cabinet shows it."""
        view, whole = self.view(game), all(self._has(each, game) for each in game.displays)
        if view == "matrix" or (view == "auto" and "matrix" in self.displays and not whole):
            return game.on_matrix()
        return game

    def unadjusted(self) -> "HouseRules":
        """Give the same cabinet with every game at its defaults, but shown as before."""
        views = (each for each in self.options if each.partition("=")[0].endswith(f".{VIEW.name}"))
        return replace(self, options=tuple(views))

    def shown_on(self, game: Game[Any]) -> tuple[Display, ...]:
        """Give the displays that a game would be shown on here: none if it cannot be played."""
        shown = self.fit(game)
        if self.lacks(game) or (self.view(game) == "matrix" and "matrix" not in shown.displays):
            return ()
        return tuple(d for d in shown.displays if self._has(d, shown))

    def lacks(self, game: Game[Any]) -> list[str]:
        """List the displays that a game cannot do without, and that this cabinet has not."""
        game = self.fit(game)
        return [d for d in game.displays if not self._has(d, game) and d not in game.without]

    def playable(self) -> list[Game[Any]]:
        games = [*catalogue.all_games(), *([self.guest] if self.guest else [])]
        return [game for game in games if self.shown_on(game)]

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

    def admit(self, game: Game[Any]) -> Game[Any]:
        """Give a game as this cabinet shows it, or say why it cannot."""
        shown = self.fit(game)
        if self.view(game) == "matrix" and "matrix" not in shown.displays:
            raise BadInput(f"{game.name} has no view for the matrix")
        if missing := self.lacks(game):
            size = " of {}x{}".format(*game.text_size) if missing[0] in self.displays else ""
            raise BadInput(
                f"{game.name} needs a display that this cabinet lacks: {missing[0]}{size}"
            )
        return shown

    def start(self, game: Game[Any], seed: int, bots: Iterable[str] = ()) -> Start:
        game = self.admit(game)
        if game.name == MENU and tuple(bots):
            raise BadInput(
                "the menu has no seats for bots: name a game, or choose them in the menu"
            )
        options: dict[str, str] = {}
        for display, defaults in game.without.items():
            if not self._has(display, game):
                options |= defaults
        options |= self.given(game)
        options.pop(VIEW.name, None)
        start = Start.of(game, seed, options, bots)
        return replace(start, grace_us=self.grace_us)

    def _has(self, display: Display, game: Game[Any]) -> bool:
        fits = all(need <= room for need, room in zip(game.text_size, self.text_size, strict=True))
        return display in self.displays and (display != "text" or fits)
