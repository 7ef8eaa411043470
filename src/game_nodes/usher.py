"""Decides which match comes next on a cabinet."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from duocade_kit import BadInput, Game, Match, Start, ticks
from duocade_kit.rng import derive_seed
from game_nodes import catalogue
from game_nodes.catalogue import MENU
from game_nodes.house import HouseRules
from game_nodes.menu.lobby import Lobby
from game_nodes.menu.rules import Menu
from game_nodes.outside.crash import headline_of
from game_nodes.shelf import Shelf

ENCORE_TICKS = ticks(seconds=6)  # how long bots on their own leave an end screen up

Panel = Mapping[str, int]  # the controls as people hold them, whatever bots do


class Usher:
    """Each method takes the match in hand, and gives the next, or None to go on with that one."""

    def __init__(self, house: HouseRules, shelf: Shelf) -> None:
        self.lobby = Lobby(house, shelf.scores.leaders)
        self._shelf = shelf
        self._own_options = house.options  # any after them came with `select`

    @property
    def house(self) -> HouseRules:
        return self.lobby.house

    def first(self, match: Match[Any]) -> Match[Any]:
        return self._open(match.game, match.start) if match.game.name == MENU else match

    def after(self, match: Match[Any], panel: Panel) -> Match[Any] | None:
        """Move on from a match that has been left, or has nothing more to show."""
        house, lobby = self.house, self.lobby
        if match.crash and house.has_menu():
            lobby.wrecks[match.game.name] = match
            return self._sorry(headline_of(match.crash), match, panel)
        try:
            if match.game.name == MENU and match.rules.over:
                return self._change(match, panel, lobby.game, house, lobby.bot_wishes())
            if match.left == "menu" and house.has_menu():
                return self._change(match, panel, catalogue.find(MENU), house)
            if match.left or _bots_want_more(match):
                return self._open(match.game, match.start.following(panel))
        except BadInput as error:  # such as a song whose file has gone since the last match
            if not house.has_menu():
                raise
            self._shelf.warn(str(error))
            return self._sorry(str(error), match, panel)
        return None

    def select(
        self,
        match: Match[Any],
        panel: Panel,
        game: Game[Any],
        options: Iterable[str],
        bots: Iterable[str],
    ) -> Match[Any]:
        """The options hold for that game, also through the menu, until it is selected again."""
        game, own = self.house.opens(game), self._own_options
        added = self.house.options[len(own) :]
        kept = (each for each in added if not each.startswith(f"{game.name}."))
        house = replace(self.house, options=(*own, *kept)).with_options(game, options)
        return self._change(match, panel, game, house, bots)

    def reload(self, match: Match[Any], panel: Panel, game: Game[Any]) -> Match[Any] | None:
        """Begin the file's game as it was saved, unless someone is playing another."""
        old, bots = self.house.guest, self.lobby.guest_bots
        own = self._still_good(self._own_options, game)
        added = self._still_good(self.house.options[len(self._own_options) :], game)
        house = replace(self.house, guest=game, options=(*own, *added))
        house.admit(game)
        self._own_options, self.lobby.house = own, house
        self.lobby.look_again(game)
        if match.game.name not in (MENU, old and old.name):
            return None
        seated = enumerate(bots[: game.seats], 1)
        return self._change(
            match, panel, game, house, [f"{seat}={bot}" for seat, bot in seated if bot in game.bots]
        )

    def _still_good(self, options: Iterable[str], game: Game[Any]) -> tuple[str, ...]:
        """Leave out the options that the game, as saved, no longer takes."""
        kept: list[str] = []
        for option in options:
            with suppress(BadInput):
                kept += HouseRules(guest=game).with_options(game, [option]).options
        return tuple(kept)

    def _sorry(self, why: str, match: Match[Any], panel: Panel) -> Match[Any]:
        self.lobby.trouble, self.lobby.crashed = why, bool(match.crash)
        return self._change(match, panel, catalogue.find(MENU), self.house)

    def _change(
        self,
        match: Match[Any],
        panel: Panel,
        game: Game[Any],
        house: HouseRules,
        bots: Iterable[str] = (),
    ) -> Match[Any]:
        start = house.start(game, derive_seed(match.start.seed, "select"), bots)
        # The controls are left where they stand, unless an option sets the switches.
        switches = {"dip": start.controls["dip"]} if "dip" in house.given(game) else {}
        opened = self._open(house.fit(game), replace(start, controls={**panel, **switches}))
        self.lobby.house = house
        return opened

    def _open(self, game: Game[Any], start: Start) -> Match[Any]:
        if game.name == MENU:
            game = replace(game, rules=partial(Menu, lobby=self.lobby))
        return self._shelf.match(game, start)


def _bots_want_more(match: Match[Any]) -> bool:
    if not match.ending or match.crash or match.paused or not all(match.start.bots):
        return False
    return match.ticks - match.summary().ticks >= ENCORE_TICKS
