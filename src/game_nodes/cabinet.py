"""One match after another, with their bots and journals. It has no clock of its own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from duocade_bus.messages.header import wall_us
from duocade_bus.messages.journal import JournalEntry
from duocade_bus.source_clock import MAX_LATE_US
from duocade_kit import Bots, Event, Game, Match, Start, Summary, Tick, ticks, time_of
from duocade_kit.rng import derive_seed
from game_nodes.house import HouseRules
from game_nodes.journal.writer import JournalWriter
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
        self.match = match
        self.journal: JournalWriter | None = None
        self.ticks = 0
        self._house, self._shelf, self._publish = house, shelf, publish
        self._panel = dict(match.start.controls)  # as people hold it, whatever bots do
        self._bots = Bots(match)
        self._began_us = 0

    @property
    def match_ended(self) -> bool:
        return bool(self.journal and self.match.ending)

    @property
    def match_id(self) -> str:
        return self.journal.match_id if self.journal else ""

    def summary(self) -> Summary:
        return self.match.summary()

    def switch_on(self) -> None:
        self._begin(self.match)

    def take_over(self, history: Iterable[Sequence[Event]]) -> None:
        """Switch on in the middle of a recorded match, given each tick's events up to there.

        It goes on as a new, unranked match, whose journal has that history too.
        """
        journal = self._begin(self.match, ranked=False)
        for events in history:
            self.ticks += 1
            self.match.step(events)
            journal.follow(chunk_ticks=ticks(seconds=60))  # few enough for the topic to keep
        self._panel = dict(self.match.controls)

    def switch_off(self) -> None:
        if self.journal:
            self.journal.close()

    def step(self, events: Sequence[Event] = ()) -> Tick:
        """Run a tick with people's events, stamped in microseconds since `switch_on`."""
        self._move_on()
        self.ticks += 1
        self._panel.update((each.control, each.value) for each in events if each.control != "text")
        tick = self.match.step([*map(self._restamp, events), *self._bots.events()])
        if self.journal:
            self.journal.follow()
        return tick

    def select(
        self, game: Game[Any], options: Iterable[str] = (), bots: Iterable[str] = ()
    ) -> None:
        """Change to another game. If that raises `BadInput`, the match in hand goes on."""
        house = self._house.with_options(game, options)
        start = house.start(game, derive_seed(self.match.start.seed, "select"), bots)
        self._begin(self._shelf.match(game, self._on_this_panel(start, house.given(game))))

    def _move_on(self) -> None:
        match = self.match
        rested = match.ending and match.ticks - match.summary().ticks >= ENCORE_TICKS
        if match.left or (rested and all(match.start.bots) and not match.paused):
            self._begin(self._shelf.match(match.game, match.start.following(self._panel)))

    def _on_this_panel(self, start: Start, given: Iterable[str]) -> Start:
        """Leave the controls where they stand, unless an option sets the switches."""
        switches = {"dip": start.controls["dip"]} if "dip" in given else {}
        return replace(start, controls=self._panel | switches)

    def _begin(self, match: Match[Any], *, ranked: bool = True) -> JournalWriter:
        self.switch_off()
        self.match, self._bots, self._began_us = match, Bots(match), time_of(self.ticks)
        self._panel = dict(match.start.controls)
        ranked = ranked and not all(match.start.bots)
        self.journal = JournalWriter(match, self._publish, began_us=wall_us(), ranked=ranked)
        return self.journal

    def _restamp(self, event: Event) -> Event:
        """Move a stamp to the match's clock, and clamp what is impossible."""
        due_us = time_of(self.match.ticks + 1)
        stamp_us = max(event.stamp_us - self._began_us, due_us - MAX_LATE_US, 0)
        return event._replace(stamp_us=min(stamp_us, due_us))
