"""One match after another, with their bots and journals. It has no clock of its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from duocade_bus.clocks import wall_us
from duocade_bus.messages.journal import JournalEntry
from duocade_bus.source_clock import MAX_LATE_US
from duocade_kit import Bots, Event, Game, Match, Summary, Tick, ticks, time_of
from game_nodes.catalogue import MENU
from game_nodes.house import HouseRules
from game_nodes.journal.writer import JournalWriter
from game_nodes.menu.rules import Menu
from game_nodes.scores.clerk import Clerk
from game_nodes.shelf import Shelf
from game_nodes.usher import Usher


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
        self._shelf, self._publish = shelf, publish
        shelf.scores.load()
        self._usher = Usher(house, shelf)
        self.match = self._usher.first(match)
        self._played = self.match
        self._panel = dict(match.start.controls)  # as people hold it, whatever bots do
        self._bots = Bots(self.match)
        self._clerk: Clerk | None = None
        self._began_us = 0

    @property
    def house(self) -> HouseRules:
        return self._usher.house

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
        if events:
            events = self._admit(events)
        if self.match.crash:  # in a view: the journal ends with the tick that it could not draw
            self.switch_off()
        tick = self.match.step([*events, *self._bots.events()])
        if self._clerk and not self.match.crash:
            with self.match.guard():
                self._clerk.follow(tick)
        if self.journal:
            self.journal.follow()
        return tick

    def select(
        self, game: Game[Any], options: Iterable[str] = (), bots: Iterable[str] = ()
    ) -> None:
        """Change to another game. If that raises `BadInput`, the match in hand goes on."""
        self._begin(self._usher.select(self.match, self._panel, game, options, bots))

    def reload(self, game: Game[Any]) -> None:
        """Take the file's game as it was just saved, or raise `BadInput` and keep the old one."""
        if following := self._usher.reload(self.match, self._panel, game):
            self._begin(following)

    def _move_on(self) -> None:
        if self.match.crash and self.journal and not self.journal.closed:
            return  # for one tick, in which it is seen to end
        if following := self._usher.after(self.match, self._panel):
            self._begin(following)

    def _begin(self, match: Match[Any], *, ranked: bool = True) -> None:
        self.switch_off()
        self.match, self._bots, self._began_us = match, Bots(match), time_of(self.ticks)
        self._panel = dict(match.start.controls)
        self._shelf.look_ahead(match.game)
        self.journal = self._clerk = None
        if match.game.name != MENU:
            self._played = match
            self._usher.lobby.note(match.game, match.start.bots)
            ranked, began_us = ranked and not all(match.start.bots), wall_us()
            self.journal = JournalWriter(match, self._publish, began_us=began_us, ranked=ranked)
            if ranked:
                self._clerk = Clerk(match, self.match_id, began_us, self._shelf.scores)

    def _admit(self, events: Sequence[Event]) -> list[Event]:
        self._panel.update((each.control, each.value) for each in events if each.control != "text")
        if isinstance(self.match.rules, Menu):
            events = self.match.rules.without_pauses(events)
        return [self._restamp(event) for event in events]

    def _restamp(self, event: Event) -> Event:
        """Move a stamp to the match's clock, and clamp what is impossible."""
        due_us = time_of(self.match.ticks + 1)
        stamp_us = max(event.stamp_us - self._began_us, due_us - MAX_LATE_US, 0)
        return event._replace(stamp_us=min(stamp_us, due_us))
