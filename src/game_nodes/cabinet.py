"""One match after another, with their bots and journals. It has no clock of its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from duocade_bus.messages.header import wall_us
from duocade_bus.messages.journal import JournalEntry
from duocade_bus.source_clock import MAX_LATE_US
from duocade_kit import BadInput, Bots, Event, Game, Match, Start, Summary, Tick, ticks, time_of
from duocade_kit.rng import derive_seed
from game_nodes import catalogue
from game_nodes.catalogue import MENU
from game_nodes.house import HouseRules
from game_nodes.journal.writer import JournalWriter
from game_nodes.menu.lobby import Lobby
from game_nodes.menu.rules import Menu
from game_nodes.scores.clerk import Clerk
from game_nodes.shelf import Shelf

ENCORE_TICKS = ticks(seconds=6)  # how long bots on their own leave an end screen up


class Cabinet:
    """Make it, `switch_on` at tick 0, and `step` it sixty times a second."""

    def __init__(
        self,
        match: Match[Any],
        house: HouseRules,
        shelf: Shelf,
        publish: Callable[[JournalEntry], None],
    ) -> None:
        self.journal: JournalWriter | None = None  # the menu has none
        self.ticks = 0
        self._house, self._shelf, self._publish = house, shelf, publish
        self._own_options = len(house.options)  # those after them came with `select`
        shelf.scores.load()
        self._lobby = Lobby(house, shelf.scores.leaders)
        self.match = self._open(match.game, match.start) if match.game.name == MENU else match
        self._played = self.match
        self._panel = dict(match.start.controls)  # as people hold it, whatever bots do
        self._bots = Bots(self.match)
        self._clerk: Clerk | None = None
        self._began_us = 0

    @property
    def match_ended(self) -> bool:
        return bool(self.journal and self.match.ending)

    @property
    def match_id(self) -> str:
        return self.journal.match_id if self.journal else ""

    def summary(self) -> Summary:
        """Sum up the match in hand or, in the menu, the one before it."""
        return self._played.summary()

    def switch_on(self) -> None:
        self._begin(self.match)

    def take_over(self, history: Iterable[Sequence[Event]]) -> None:
        """Switch on in the middle of a recorded match, given each tick's events up to there.

        It goes on as a new, unranked match, whose journal has that history too.
        """
        self._begin(self.match, ranked=False)
        for events in history:
            self.ticks += 1
            self.match.step(events)
            if self.journal:
                self.journal.follow(chunk_ticks=ticks(seconds=60))  # few enough for the topic
        self._panel = dict(self.match.controls)

    def switch_off(self) -> None:
        if self.journal:
            self.journal.close()

    def step(self, events: Sequence[Event] = ()) -> Tick:
        """Run a tick with people's events, stamped in microseconds since `switch_on`."""
        self._move_on()
        self.ticks += 1
        self._panel.update((each.control, each.value) for each in events if each.control != "text")
        if isinstance(self.match.rules, Menu):
            events = self.match.rules.without_pauses(events)
        tick = self.match.step([*map(self._restamp, events), *self._bots.events()])
        if self._clerk:
            self._clerk.follow(tick)
        if self.journal:
            self.journal.follow()
        return tick

    def select(
        self, game: Game[Any], options: Iterable[str] = (), bots: Iterable[str] = ()
    ) -> None:
        """Change to another game. If that raises `BadInput`, the match in hand goes on.

        The options hold for that game, also through the menu, until it is selected again.
        """
        game, held = self._house.opens(game), self._house.options
        own, added = held[: self._own_options], held[self._own_options :]
        kept = (each for each in added if not each.startswith(f"{game.name}."))
        house = replace(self._house, options=(*own, *kept)).with_options(game, options)
        self._change_to(game, house, bots)

    def _move_on(self) -> None:
        match = self.match
        rested = match.ending and match.ticks - match.summary().ticks >= ENCORE_TICKS
        try:
            if isinstance(match.rules, Menu) and match.rules.over:
                self._change_to(self._lobby.game, self._house, self._lobby.bot_wishes())
            elif match.left == "menu" and self._house.has_menu():
                self._change_to(catalogue.find(MENU), self._house)
            elif match.left or (rested and all(match.start.bots) and not match.paused):
                self._begin(self._open(match.game, match.start.following(self._panel)))
        except BadInput as error:  # such as a song whose file has gone since the last match
            if not self._house.has_menu():
                raise
            self._shelf.warn(str(error))
            self._lobby.trouble = str(error)
            self._change_to(catalogue.find(MENU), self._house)

    def _change_to(self, game: Game[Any], house: HouseRules, bots: Iterable[str] = ()) -> None:
        start = house.start(game, derive_seed(self.match.start.seed, "select"), bots)
        # The controls are left where they stand, unless an option sets the switches.
        switches = {"dip": start.controls["dip"]} if "dip" in house.given(game) else {}
        self._begin(self._open(house.fit(game), replace(start, controls=self._panel | switches)))
        self._house = self._lobby.house = house

    def _open(self, game: Game[Any], start: Start) -> Match[Any]:
        if game.name == MENU:
            game = replace(game, rules=partial(Menu, lobby=self._lobby))
        return self._shelf.match(game, start)

    def _begin(self, match: Match[Any], *, ranked: bool = True) -> None:
        self.switch_off()
        self.match, self._bots, self._began_us = match, Bots(match), time_of(self.ticks)
        self._panel = dict(match.start.controls)
        self._shelf.look_ahead(match.game)
        self.journal = self._clerk = None
        if match.game.name != MENU:
            self._played = match
            self._lobby.note(match.game, match.start.bots)
            ranked, began_us = ranked and not all(match.start.bots), wall_us()
            self.journal = JournalWriter(match, self._publish, began_us=began_us, ranked=ranked)
            if ranked:
                self._clerk = Clerk(match, self.match_id, began_us, self._shelf.scores)

    def _restamp(self, event: Event) -> Event:
        """Move a stamp to the match's clock, and clamp what is impossible."""
        due_us = time_of(self.match.ticks + 1)
        stamp_us = max(event.stamp_us - self._began_us, due_us - MAX_LATE_US, 0)
        return event._replace(stamp_us=min(stamp_us, due_us))
