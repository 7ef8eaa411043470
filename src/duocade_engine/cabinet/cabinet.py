"""A cabinet: one state at a time, and one table of the ways from each state to the next.

It has no clock, thread, file or socket. Its host gives it moves and the time, calls `step` sixty
times a second, shows its `state`, and plays, publishes or stores what `take_outputs` returns.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from duocade_engine.cabinet import requests
from duocade_engine.cabinet.choices import Choices
from duocade_engine.cabinet.config import CabinetConfig, valid_options
from duocade_engine.cabinet.matches import Matches, Opened, Seed
from duocade_engine.cabinet.menu.menu import Menu
from duocade_engine.cabinet.menu.page import MenuContext, Reason
from duocade_engine.cabinet.playing import Playing
from duocade_engine.cabinet.requests import Exit, Log, Output, Request
from duocade_engine.cabinet.seats import SEAT_NUMBERS, Seats, bot_requests
from duocade_engine.cabinet.state import Library, State, Step
from duocade_engine.cabinet.watching import Waiting, Watching
from duocade_engine.controls.sources import NOBODY, Moves, Source
from duocade_engine.match.journal import notes
from duocade_engine.match.journal.recording import Recording
from duocade_engine.match.journal.writer import CHUNK_TICKS
from duocade_engine.match.plugins.crash import headline_of
from duocade_engine.messages.cabinet import CabinetCommand, CabinetSettings, ChosenKeys, KeyPress
from duocade_engine.messages.game import ReplayCommand
from duocade_engine.messages.journal import JournalEntry
from duocade_engine.replay.incoming_journals import Arrivals
from duocade_engine.replay.playback import Playback
from duocade_engine.replay.take_over import ResumedMatch
from duocade_engine.replay.viewer import Viewer
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.settings import NAME, VOLUME, Preferences
from duocade_kit import AT_REST, BadInput, Event, Game, Match, Summary, time_of
from duocade_kit.controls import DIALS

_RELEASED_IN_TAKE_OVER = {"pause": 0, "reset": 0, "menu": 0}
_PHONE = Source("web", phone=1)  # only seat 1 works the menu


class Cabinet:
    """The state machine. It waits for a journal until `select` or `watch` is called.

    `open_viewer` makes the viewer for a journal that arrives, if that is not the usual one.
    """

    state: State

    def __init__(
        self,
        config: CabinetConfig,
        library: Library,
        preferences: Preferences,
        seed: Seed,
        open_viewer: Callable[[Recording], Viewer] | None = None,
    ) -> None:
        self.config, self._configured = config, config.options
        self.ticks = 0
        self.time_of_day_us = 0  # for the host to set. It dates the matches
        self.web_address = ""  # for the host to set, if a page is served
        self.has_quit = False
        self.seats = Seats(preferences)
        self.matches = Matches(library, self.seats, seed, self._log_crash, config.options)
        self.arrivals = Arrivals()
        self.played: Playing | None = None  # the current match, or else the last one
        self.state = Waiting(config.list_display() or "matrix", config.text_size)

        self._library, self._preferences = library, preferences
        self._choices = Choices(preferences)
        self._open_viewer = open_viewer or self._usual_viewer
        self._held = dict(AT_REST)  # as people hold the controls, whatever bots do
        self._held_before_watching: Mapping[str, int] = AT_REST
        self._moves: list[Moves] = []
        self._movers: set[Source] = set()  # who has pressed, typed or clicked for the next tick
        self._chosen_by: set[Source] = set()  # and who did for the last one
        self._exit: Exit | None = None
        self._outputs: list[Output] = []
        self._crashes: dict[str, Match[Any]] = {}  # by game; the menu shows them as previews
        self._from_menu = False  # whether the last game was chosen there
        self._unsaved = False

    @property
    def settings(self) -> CabinetSettings:
        return CabinetSettings(self._preferences.volume, self._preferences.brightness)

    @property
    def keys(self) -> ChosenKeys:
        devices = {device: dict(keys) for device, keys in self._preferences.keys.items()}
        return ChosenKeys(devices, self.state.asks_for_key)

    def summary(self) -> Summary | None:
        """Return the result of the last match that was played, or else of what is on show."""
        return (self.played or self.state).summary()

    def take_outputs(self) -> list[Output]:
        outputs, self._outputs = self._outputs, []
        return outputs

    def add_moves(self, moves: Moves) -> None:
        """Take a source's events for the next tick, stamped in microseconds since tick 0."""
        self._moves.append(moves)

    def step(
        self, has_time: Callable[[], bool] = lambda: True, chunk_ticks: int = CHUNK_TICKS
    ) -> None:
        """Run one tick. A state that asked to be left in the last tick is left first."""
        if way_out := self._take_arrival() or self._exit:
            self._leave(way_out)
        self.ticks += 1
        step = Step(self._take_moves(), self._held, self.time_of_day_us, has_time, chunk_ticks)
        self._chosen_by, self._movers = self._movers, set()
        for request in self.state.step(step):
            self._carry_out(request)

    def stop(self) -> None:
        """End the journal of a match in play."""
        if self.played:
            self.played.journal.close()
            self._outputs += self.played.take_outputs()

    def select(
        self,
        game: Game[Any] | None,
        options: Iterable[str] = (),
        bots: Sequence[str] = (),
        *,
        preset: str = "",
        seed: Seed | None = None,
        controls: Mapping[str, int] | None = None,
    ) -> None:
        """Change to a game, or with None to the menu. After a `BadInput`, nothing has changed.

        The options hold for that game, also through the menu, until it is selected again. The
        match starts with the controls as people hold them, unless `controls` are given.
        """
        asked, game = game, self.config.resolve(game)
        kept = {game.name: self._configured.get(game.name, {})} if game else {}
        config = replace(self.config, options={**self.config.options, **kept})
        config = config.with_preset(asked, preset) if preset else config
        config = config.with_options(game, options)
        if game:
            opened = self.matches.open(game, bots, config, seed, held=self._held, controls=controls)
            self.seats.choose_bots(game, opened.match.start.bots)
        elif bots:
            raise BadInput("to use bots, name a game; or choose the bots in the menu")
        if isinstance(self.state, Watching):
            self.arrivals.drop_waiting()
        self.config, self._from_menu = config, False
        self._enter(self._begin(opened) if game else self._menu(seed=seed))

    def watch(self, viewer: Viewer) -> None:
        """Change to a recorded match, with nothing to go back to."""
        self._enter(Watching(viewer, self._resume))

    def recover(self, game: Game[Any], recording: Recording) -> None:
        """Change to an unranked match that was cut off, and go on with its journal."""
        self._enter(self.matches.recover(game, recording, self.config))

    def reload(self, game: Game[Any]) -> None:
        """Take the file's game as it was just saved, or raise `BadInput` and keep the old one.

        It begins at once, unless another game is being played.
        """
        old, options = self.config.file_game, self.config.options
        options = {**options, game.name: valid_options(game, options.get(game.name, {}))}
        config = replace(self.config, file_game=game, options=options)
        game = config.find(game.name)
        config.checked_fit(game)
        configured = valid_options(game, self._configured.get(game.name, {}))
        self.config, self._configured = config, {**self._configured, game.name: configured}
        self._crashes.pop(game.name, None)
        playing = self.state.match.game.name if isinstance(self.state, Playing) else None
        if playing in (None, old and old.name):
            self._enter(self._play_with_seated_bots(game, config))

    def command(self, command: CabinetCommand) -> None:
        """Obey a window or a phone. A command that does not apply is ignored."""
        action, value = command.action, command.value
        if action == "volume":
            volume = min(max(self._preferences.volume + value, VOLUME.low), VOLUME.high)
            self._carry_out(requests.SetPercentage(VOLUME.name, volume))
        elif action in ("click", "tap"):
            self._movers.add(_PHONE if action == "tap" else NOBODY)
            self.state.click(command.text, value)
        elif action == "name" and value in SEAT_NUMBERS:
            with suppress(BadInput):
                self.seats.seat_visitor(value, NAME.parse(command.text))

    def press_key(self, press: KeyPress) -> None:
        """Take a key or a pad's button, if the menu is asking for one."""
        self.state.press_key(press)

    def steer(self, command: ReplayCommand) -> None:
        """Steer the replay, if one is on show."""
        if isinstance(self.state, Watching):
            self.state.obey(command)

    def add_entry(self, entry: JournalEntry) -> None:
        """Take an entry of a journal that arrives from elsewhere."""
        self.arrivals.add(entry)

    def note_stall(self) -> None:
        """Tell the cabinet that its host stood still, and has dropped some ticks."""
        if isinstance(self.state, Playing):
            self.state.note_stall()

    def note_late_ticks(self, count: int) -> None:
        """Tell the cabinet that its host will show that many of the coming ticks late."""
        if isinstance(self.state, Playing):
            self.state.note_late_ticks(count)

    def set_unsaved(self, unsaved: bool) -> None:
        """Tell the cabinet whether its matches fail to reach the disk."""
        self._unsaved = unsaved
        if self.played:
            self.played.unsaved = unsaved

    # The transitions. Each returns the next state, or None to stay.

    def _play(self, _: Menu, way: requests.Play) -> State:
        config = self._choices.config_for(self.config, way.game)
        playing, self._from_menu = self._play_with_seated_bots(way.game, config), True
        return playing

    def _play_again(self, _: State, way: Exit) -> State | None:
        if not self.played:
            return None
        played, idle = self.played, isinstance(way, requests.Idle)
        return self._begin(self.matches.open_again(played, self.config, self._held, idle=idle))

    def _ask_names_or_play_again(self, playing: Playing, way: Exit) -> State | None:
        if unnamed := self._unnamed_scores(playing):
            return self._menu(Reason(unnamed=unnamed, then_again=True))
        return self._play_again(playing, way)

    def _leave_match(self, playing: Playing, way: Exit) -> State | None:
        if not self.config.has_menu():
            return self._play_again(playing, way)
        return self._menu(Reason(unnamed=self._unnamed_scores(playing)))

    def _show_crash(self, playing: Playing, _: Exit) -> State | None:
        """Open the menu with the crash's cause. With no menu, the crash's own screen stays."""
        match = playing.match
        if not (match.crash and self.config.has_menu()):
            return None
        self._crashes[match.game.name] = match
        return self._menu(Reason(trouble="It crashed", cause=headline_of(match.crash)))

    def _reopen_menu(self, menu: Menu, _: Exit) -> State:
        return self._menu(on=menu.game)

    def _quit(self, menu: Menu, _: Exit) -> State | None:
        if not self._was_chosen_here():
            return self._menu(Reason("Cannot quit", "Only at the cabinet itself"), on=menu.game)
        self.has_quit = True
        return None

    def _quit_replay(self, _: Watching, __: Exit) -> None:
        self.has_quit = self.config.can_quit and self._was_chosen_here()

    def _watch_score(self, menu: Menu, way: requests.Watch) -> State:
        self._held_before_watching = dict(self._held)
        return Watching(way.viewer, self._resume, back=menu, title=way.title)

    def _watch_arrived(self, state: State, way: requests.Arrived) -> State:
        back: State | None = None if isinstance(state, Waiting) else state
        if not isinstance(state, Watching):
            self._held_before_watching = dict(self._held)
        elif state.arrived:
            back = state.back
        return Watching(way.viewer, self._resume, back=back, arrived=True)

    def _go_back(self, watching: Watching, _: Exit) -> State | None:
        """Return the interrupted state, and pass it the releases and turns that it missed."""
        now_us = time_of(self.ticks + 1)
        changes = self._held.items() - self._held_before_watching.items()
        events = [Event(control, value, now_us) for control, value in sorted(changes)]
        self._moves.insert(0, Moves(NOBODY, [each for each in events if not each.is_press]))
        if isinstance(watching.back, Playing):
            watching.back.note_stall()
        return watching.back

    def _leave_replay(self, watching: Watching, way: Exit) -> State | None:
        self.arrivals.drop_waiting()
        return self._go_back(watching, way)

    def _take_over(self, _: Watching, way: requests.TakeOver) -> State:
        """Play on from the replay. The dials and switches stay where the recording has them."""
        self.stop()
        held, now_us = self._held | _RELEASED_IN_TAKE_OVER, time_of(self.ticks + 1)
        playing = self.matches.take_over(way.match, self.config, self.time_of_day_us)
        events = [Event(*pair, now_us) for pair in held.items() if pair[0] not in (*DIALS, "dip")]
        self._moves.insert(0, Moves(NOBODY, events))
        self._from_menu = False
        if playing.match.ticks:  # the player has not seen the time since the last prompt go by
            playing.note_stall()
        return playing

    def _leave(self, way_out: Exit) -> None:
        self._exit, transition = None, TRANSITIONS[type(self.state), type(way_out)]
        try:
            state = transition(self, self.state, way_out)
        except BadInput as error:  # such as a song whose file has gone since the last match
            if not self.config.has_menu():
                raise
            self._outputs.append(Log("warn", str(error)))
            on = way_out.game if isinstance(way_out, requests.Play) else None
            state = self._menu(Reason("Cannot begin", str(error)), on=on)
        if state:
            self._enter(state)

    def _enter(self, state: State) -> None:
        """Change the state. That ends the match in play, unless a replay only interrupts it."""
        self.state, self._exit = state, None
        if isinstance(state, Watching) or state is self.played:
            return
        self.stop()
        if isinstance(state, Playing):
            self.played, self._held = state, self._held | state.match.controls
            state.unsaved = self._unsaved
            self._outputs += state.take_outputs()

    def _begin(self, opened: Opened) -> Playing:
        return self.matches.begin(opened, self.config, self.time_of_day_us)

    def _play_with_seated_bots(self, game: Game[Any], config: CabinetConfig) -> Playing:
        bots = bot_requests(self.seats.bots_for(game))
        return self._begin(self.matches.open(game, bots, config, None, held=self._held))

    def _resume(self, playback: Playback, tick: int) -> ResumedMatch:
        return self.matches.resume(playback, tick, self.config, self.time_of_day_us)

    def _menu(
        self, reason: Reason | None = None, *, on: Game[Any] | None = None, seed: Seed | None = None
    ) -> Menu:
        context = MenuContext(
            self.config,
            self.seats,
            self._choices,
            self._preferences,
            self._library,
            self._crashes,
            lambda: self.web_address,
        )
        self._library.prefetch(context.games)
        on = on or (self.played.match.game if self.played else None)
        return Menu(context, reason or Reason(), on, self.matches.menu_seed(seed), self._held)

    def _was_chosen_here(self) -> bool:
        """Return whether the last tick's presses came from neither a phone nor a bag."""
        return not any(source.phone or source.kind == "playback" for source in self._chosen_by)

    def _unnamed_scores(self, playing: Playing) -> tuple[Score, ...]:
        """Return a match's top-ten scores that one person made, and that have no name."""
        if not (self._from_menu or self.config.always_asks_names):
            return ()
        owners, match_id = playing.journal.seating.owners(), playing.journal.match_id
        tables = self._library.leaders(playing.match.game.name).values()
        own = (score for table in tables for score in table if score.match_id == match_id)
        unnamed = {s.seat: s for s in own if s.points > 0 and not s.name}
        return tuple(
            unnamed[seat]
            for seat, owner in enumerate(owners, 1)
            if seat in unnamed and owner.seat.is_person and not owner.shared
        )

    def _take_moves(self) -> list[Moves]:
        """Return the waiting moves, with their stamps relative to this tick."""
        if not (waiting := self._moves):
            return []
        self._moves, moves, now_us = [], [], time_of(self.ticks)
        for source, events in waiting:
            self._held.update((e.control, e.value) for e in events if e.control != "text")
            if any(each.is_press or each.control == "text" for each in events):
                self._movers.add(source)
            events = [e._replace(stamp_us=min(e.stamp_us - now_us, 0)) for e in events]
            moves.append(Moves(source, events))
        return moves

    def _take_arrival(self) -> Exit | None:
        """Return the exit to a journal that has arrived, if any. In mid-match it is dropped."""
        for problem in self.arrivals.advance():
            self._outputs.append(Log("warn", problem))
        state = self.state
        is_next = isinstance(state, Watching) and state.arrived and not state.is_free
        if is_next or (self._exit and not isinstance(self._exit, requests.Back)):
            return None
        if not (recording := self.arrivals.take()):
            return None
        try:
            if not state.is_free:
                raise BadInput("a match is being played")
            viewer = self._open_viewer(recording)
        except BadInput as error:
            self._outputs.append(Log("warn", f"{recording.match_id!r:.80} is not shown: {error}"))
            return None
        self._outputs.append(Log("info", f"watching {recording.match_id!r:.80}, which has arrived"))
        return requests.Arrived(viewer)

    def _usual_viewer(self, recording: Recording) -> Viewer:
        return Viewer(Playback(recording, self.config.file_game, displays=self.config.screens))

    def _carry_out(self, request: Request) -> None:
        match request:
            case Exit():
                self._exit = self._exit or request
                return
            case requests.PreviewCrashed(match):
                self._crashes[match.game.name] = match
                return
            case requests.ChooseOption(game, name, value):
                self._choices.choose(game, name, value)
            case requests.ChooseBot(game, seat, bot):
                self.seats.remember_bot(game, seat, bot)
            case requests.NameSeat(seat, name):
                self.seats.remember_name(seat, name)
            case requests.SetPercentage(setting, value):
                setattr(self._preferences, setting, value)
            case requests.ChooseKey() | requests.ForgetKeys():
                self._choices.change_keys(request)
            case requests.NameScore(_, seat, name):
                if not (name and self.played):
                    return
                self.played.journal.note(notes.NAME, {"seat": seat, "name": name})
                self._outputs += [*self.played.take_outputs(), request]
                self.seats.remember_name(seat, name)
            case _:
                self._outputs.append(request)
                return
        self._outputs.append(requests.SavePreferences(deepcopy(self._preferences)))

    def _log_crash(self, text: str) -> None:
        self._outputs.append(Log("error", text))


# Every way from one state to the next. `select`, `watch` and `reload` can also leave any state.
TRANSITIONS: dict[tuple[type[State], type[Exit]], Callable[[Cabinet, Any, Any], State | None]] = {
    (Menu, requests.Play): Cabinet._play,
    (Menu, requests.Again): Cabinet._play_again,
    (Menu, requests.Watch): Cabinet._watch_score,
    (Menu, requests.Left): Cabinet._reopen_menu,
    (Menu, requests.Quit): Cabinet._quit,
    (Menu, requests.Arrived): Cabinet._watch_arrived,
    (Playing, requests.Left): Cabinet._leave_match,
    (Playing, requests.Again): Cabinet._ask_names_or_play_again,
    (Playing, requests.Idle): Cabinet._play_again,
    (Playing, requests.Crashed): Cabinet._show_crash,
    (Playing, requests.Arrived): Cabinet._watch_arrived,
    (Watching, requests.Back): Cabinet._go_back,
    (Watching, requests.Left): Cabinet._leave_replay,
    (Watching, requests.Quit): Cabinet._quit_replay,
    (Watching, requests.TakeOver): Cabinet._take_over,
    (Watching, requests.Arrived): Cabinet._watch_arrived,
    (Waiting, requests.Arrived): Cabinet._watch_arrived,
}
