"""Runs one match after another, with their bots, journals and scores. It has no clock."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from duocade_engine import registry
from duocade_engine.cabinet import CabinetConfig, valid_options
from duocade_engine.clocks import wall_us
from duocade_engine.journal.writer import JournalWriter
from duocade_engine.live.source_clock import MAX_LATE_US
from duocade_engine.menu_state import MenuState
from duocade_engine.messages.journal import JournalEntry
from duocade_engine.plugins.crash import headline_of
from duocade_engine.registry import MENU
from duocade_engine.resources import Resources, Values
from duocade_engine.scores.recorder import ScoreRecorder
from duocade_kit import BadInput, Bots, Event, Game, Match, Start, Summary, Tick, ticks, time_of
from duocade_kit.rng import derive_seed

BOTS_REST_TICKS = ticks(seconds=6)  # how long bots on their own leave an end screen up


class MatchRunner:
    """Make it, `start` it at tick 0, and `step` it sixty times a second.

    It owns the cabinet's configuration, and decides which match comes next. `recorded` has
    resources for the first match alone.
    """

    def __init__(
        self,
        game: Game[Any],
        start: Start,
        config: CabinetConfig,
        resources: Resources,
        publish: Callable[[JournalEntry], None],
        recorded: Values | None = None,
    ) -> None:
        self.config, self.resources, self._publish = config, resources, publish
        self._configured = config.options  # before any came with `select`
        resources.scores.load()
        self.menu = MenuState(lambda: self.config, resources.scores.leaders)
        self.match = self._played = self._open(game, start, recorded)
        self.journal: JournalWriter | None = None  # the menu has none
        self.ticks = 0
        self._held = dict(start.controls)  # as people hold them, whatever bots do
        self._bots = Bots(self.match)
        self._scores: ScoreRecorder | None = None
        self._began_us = 0

    @property
    def match_ended(self) -> bool:
        return bool(self.journal and self.match.ending)

    @property
    def match_id(self) -> str:
        return self.journal.match_id if self.journal else ""

    def summary(self) -> Summary:
        """Sum up the current match or, in the menu, the one before it."""
        return self._played.summary()

    def start(self) -> None:
        self._begin(self.match)

    def take_over(self, history: Iterable[Sequence[Event]]) -> None:
        """Start in the middle of a recorded match, given each tick's events up to there.

        It goes on as a new, unranked match, whose journal has that history too.
        """
        self._begin(self.match, ranked=False)
        for events in history:
            self.ticks += 1
            self.match.step(events)
            if self.journal:
                self.journal.follow(chunk_ticks=ticks(seconds=60))  # few enough for the topic
        self._held = dict(self.match.controls)

    def stop(self) -> None:
        if self.journal:
            self.journal.close()

    def step(self, events: Sequence[Event] = ()) -> Tick:
        """Run a tick with people's events, stamped in microseconds since `start`."""
        # A crashed match stays for one more tick, in which it is seen to end.
        if not (self.match.crash and self.journal and not self.journal.closed):
            self._move_on()
        self.ticks += 1
        if events:
            self._held.update((e.control, e.value) for e in events if e.control != "text")
            events = [self._restamp(event) for event in events]
        if self.match.crash:  # in a view: the journal ends with the tick that it could not draw
            self.stop()
        tick = self.match.step([*events, *self._bots.events()])
        if self._scores and not self.match.crash:
            with self.match.guard():
                self._scores.follow(tick)
        if self.journal:
            self.journal.follow()
        return tick

    def select(
        self, game: Game[Any], options: Iterable[str] = (), bots: Iterable[str] = ()
    ) -> None:
        """Change to another game. If that raises `BadInput`, the current match goes on.

        The options hold for that game, also through the menu, until it is selected again.
        """
        game = self.config.resolve(game)
        kept = {**self.config.options, game.name: self._configured.get(game.name, {})}
        self._change(game, bots, replace(self.config, options=kept).with_options(game, options))

    def reload(self, game: Game[Any]) -> None:
        """Take the file's game as it was just saved, or raise `BadInput` and keep the old one.

        It begins at once, unless someone is playing another.
        """
        old, options = self.config.file_game, self.config.options
        seated = self.menu.bots.get(old.name, []) if old else []
        options = {**options, game.name: valid_options(game, options.get(game.name, {}))}
        config = replace(self.config, file_game=game, options=options)
        config.checked_fit(game)
        configured = valid_options(game, self._configured.get(game.name, {}))
        self.config, self._configured = config, {**self._configured, game.name: configured}
        self.menu.forget(game)
        if self.match.game.name in (MENU, old and old.name):
            self._change(game, _bot_requests(game, seated))

    def _move_on(self) -> None:
        """Leave a match that the player has left, or that has nothing more to show."""
        match, config = self.match, self.config
        if match.crash and config.has_menu():
            self.menu.crashed_matches[match.game.name] = match
            self._show_error(headline_of(match.crash))
            return
        try:
            if match.game.name == MENU and match.rules.over:
                self._change(self.menu.game, _bot_requests(self.menu.game, self.menu.seats))
            elif match.left == "menu" and config.has_menu():
                self._change(registry.find(MENU))
            elif match.left or _bots_have_rested(match):
                self._play_again()
        except BadInput as error:  # such as a resource whose file has gone since the last match
            if not config.has_menu():
                raise
            self.resources.warn(str(error))
            self._show_error(str(error))

    def _play_again(self) -> None:
        match = self.match
        if self._has_old_rules(match):
            latest = self.config.find(match.game.name)
            self._change(latest, _bot_requests(latest, match.start.bots))
        else:
            self._begin(self._open(match.game, match.start.following(self._held)))

    def _has_old_rules(self, match: Match[Any]) -> bool:
        """Those are for an old bag's or script's own match, which is never ranked."""
        name, version = match.game.name, match.game.version
        return any(game.name == name and game.version > version for game in self.menu.games)

    def _show_error(self, text: str) -> None:
        self.menu.error, self.menu.crashed = text, bool(self.match.crash)
        self._change(registry.find(MENU))

    def _change(
        self, game: Game[Any], bots: Iterable[str] = (), config: CabinetConfig | None = None
    ) -> None:
        config = config or self.config
        start = config.start(game, derive_seed(self.match.start.seed, "select"), bots)
        # The controls are left where they stand, unless an option sets the switches.
        switches = {"dip": start.controls["dip"]} if "dip" in config.options_of(game) else {}
        match = self._open(config.fit(game), replace(start, controls={**self._held, **switches}))
        self.config = config
        self._begin(match)

    def _open(self, game: Game[Any], start: Start, recorded: Values | None = None) -> Match[Any]:
        if game.name == MENU:
            menu: Callable[..., Any] = game.rules
            game = replace(game, rules=partial(menu, state=self.menu))
        return self.resources.match(game, start, recorded)

    def _begin(self, match: Match[Any], *, ranked: bool = True) -> None:
        self.stop()
        self.match, self._bots, self._began_us = match, Bots(match), time_of(self.ticks)
        self._held = dict(match.start.controls)
        self.journal = self._scores = None
        if match.game.name == MENU:
            self.resources.prefetch(self.menu.games)
            return
        self.resources.prefetch([match.game])
        self._played = match
        self.menu.follow(match.game, match.start.bots)
        ranked = ranked and not all(match.start.bots) and not self._has_old_rules(match)
        began_us = wall_us()
        self.journal = JournalWriter(match, self._publish, began_us=began_us, ranked=ranked)
        if ranked:
            self._scores = ScoreRecorder(match, self.match_id, began_us, self.resources.scores)

    def _restamp(self, event: Event) -> Event:
        """Move a stamp to the match's clock, and clamp what is impossible."""
        due_us = time_of(self.match.ticks + 1)
        stamp_us = max(event.stamp_us - self._began_us, due_us - MAX_LATE_US, 0)
        return event._replace(stamp_us=min(stamp_us, due_us))


def _bot_requests(game: Game[Any], seated: Sequence[str]) -> list[str]:
    """Write each of these bots that the game has as `SEAT=NAME`."""
    return [f"{seat}={bot}" for seat, bot in enumerate(seated[: game.seats], 1) if bot in game.bots]


def _bots_have_rested(match: Match[Any]) -> bool:
    if not match.ending or match.crash or match.paused or not all(match.start.bots):
        return False
    return match.ticks - match.summary().ticks >= BOTS_REST_TICKS
