"""The state of watching a recorded match: from a bag, a score, or a journal that arrives."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from duocade_engine.cabinet import banner, requests, sounds
from duocade_engine.cabinet.requests import Log, Request
from duocade_engine.cabinet.state import Cue, State, Step, match_cue, match_info, match_status
from duocade_engine.cabinet.steering import SELECT, Steering
from duocade_engine.match.journal.notes import is_study
from duocade_engine.messages.game import (
    MENU,
    SKIP_SECONDS,
    GameInfo,
    GameState,
    ReplayCommand,
    ReplayState,
)
from duocade_engine.replay.playback import Playback
from duocade_engine.replay.take_over import ResumedMatch
from duocade_engine.replay.viewer import Viewer
from duocade_kit import (
    AT_REST,
    TICKS_PER_SECOND,
    BadInput,
    Display,
    Frame,
    Seat,
    Summary,
    ticks,
    time_of,
)

COUNTDOWN_TICKS = ticks(seconds=3)
END_SCREEN_TICKS = ticks(seconds=3)
BANNER_TICKS = ticks(seconds=4)  # for which the line stays up after a move
LEAVE = "Leave"
# What the cabinet's own controls can choose, in a list that goes round.
ACTIONS = {
    "Pause": ReplayCommand("pause"),
    f"On {SKIP_SECONDS} s": ReplayCommand("skip", SKIP_SECONDS),
    f"Back {SKIP_SECONDS} s": ReplayCommand("skip", -SKIP_SECONDS),
    "Faster": ReplayCommand("faster"),
    "Slower": ReplayCommand("slower"),
    "Step on": ReplayCommand("step"),
    "Step back": ReplayCommand("step_back"),
    "Take over": ReplayCommand("take_over"),
}


class Watching(State):
    """A replay on show. `resume` makes the match to take over, from a playback and a tick.

    With a state to go `back` to, it leaves by itself after the match's end screen. Only a score's
    match has a `title`, and onlookers are told that the cabinet is still in its menu.
    """

    def __init__(
        self,
        viewer: Viewer,
        resume: Callable[[Playback, int], ResumedMatch],
        *,
        back: State | None = None,
        title: str = "",
        arrived: bool = False,
    ) -> None:
        self.viewer, self.back, self.arrived = viewer, back, arrived
        self.ended = False  # whether the journal's end has been reached
        self.failure = ""  # why the match could not be shown to its end
        self._resume, self._title = resume, title
        self._labels = [*ACTIONS, *([LEAVE] if back else [])]
        self._steering: Steering | None = None
        self._cursor, self._steered = 0, False
        self._banner_age = 0 if back else BANNER_TICKS
        self._ticks = self._ticks_at_end = 0
        self._wants_take_over = self._told_difference = False
        self._resumed: ResumedMatch | None = None
        self._countdown = 0
        self._frame = Frame()

    @property
    def is_free(self) -> bool:
        """Whether a new journal may interrupt it. One that itself arrived is shown to its end."""
        return not self._resumed and (self._ticks_at_end >= END_SCREEN_TICKS or not self.arrived)

    @property
    def replay_state(self) -> ReplayState:
        return self.viewer.state

    def obey(self, command: ReplayCommand) -> None:
        if command.action == "take_over":
            self._wants_take_over = True
        elif not self._resumed:
            self.viewer.obey(command)

    def step(self, step: Step) -> Iterator[Request]:
        self._ticks += 1
        self._banner_age += 1
        yield from self._steer(step)
        try:
            if self._wants_take_over and not self._resumed:
                self._wants_take_over = False
                self._resumed = self._resume(self.viewer.playback, self.viewer.position)
                self._countdown = COUNTDOWN_TICKS if self._resumed.tick else 0
        except BadInput as error:
            yield Log("warn", f"no take-over: {error}")
        yield from self._count_down(self._resumed) if self._resumed else self._play(step)

    @property
    def moment(self) -> object:
        match, seeking = self.viewer.playback.match, self.viewer.seeking
        overlaid = self._resumed or self._banner_age <= BANNER_TICKS
        return self, overlaid and self._ticks, seeking or (match, match.ticks)

    def draw(self) -> Frame:
        viewer, match = self.viewer, self.viewer.playback.match
        if viewer.seeking and self._frame.displays:  # the match is on its way to another moment
            return self._frame
        screens = match.paint(match.game.displays, match.paused)
        if self._resumed:
            seconds = max(-(-self._countdown // TICKS_PER_SECOND), 1)
            banner.draw_banner(screens, f"Unranked: {seconds}", 0)
            banner.draw_count(screens, seconds)
        elif self._banner_age < BANNER_TICKS:
            banner.draw_banner(screens, self._label(), self._banner_age, arrows=True)
            banner.draw_progress(screens, viewer.state.tick, viewer.state.length)
        self._frame = screens.frame()
        return self._frame

    def info(self, displays: tuple[Display, ...]) -> GameInfo:
        match = self.viewer.playback.match
        info = match_info(match, displays, ())
        controls = {name: use for name, use in info.controls.items() if name != "text"}
        title = f"{info.title}, {self._title}" if self._title else info.title
        return replace(info, title=title, controls=controls)

    def status(self) -> GameState:
        playback = self.viewer.playback
        # A journal that is still arriving may be of a match in which someone must not see a press.
        hidden = playback.match.rules.secret if playback.recording.growing else ()
        status = match_status(playback.match, playback.recording.match_id, hidden)
        if not self._title:
            return status
        phase = "countdown" if self._resumed else "replay"
        return replace(status, game=MENU, phase=phase, match_id="", over=False)

    def summary(self) -> Summary | None:
        return None if self.failure else self.viewer.playback.match.summary()

    def seats(self) -> tuple[Seat, ...]:
        return self.viewer.playback.match.seats

    def shows_study(self) -> bool:
        return is_study(self.viewer.playback.game, self.viewer.playback.start)

    def cue(self) -> Cue | None:
        silent = bool(self._resumed or self.viewer.playback.match.paused)
        return match_cue(self.viewer.playback.match, paused=silent or not self.viewer.audible)

    def _label(self) -> str:
        label = self._labels[self._cursor]
        if not self._steered:  # "Pause" would seem to be its state
            return "Replay"
        if label in ("Faster", "Slower"):
            return f"{label} {self.viewer.speed:g}x"
        return "Play" if label == "Pause" and self.viewer.paused else label

    def _steer(self, step: Step) -> Iterator[Request]:
        """Let the cabinet's controls choose from `ACTIONS`, as from a page of the menu."""
        events = step.live_events()
        self._steering = self._steering or Steering(step.held)
        for action in self._steering.actions(events, step.held, len(self._labels)):
            if self._banner_age >= BANNER_TICKS:  # nothing is chosen that cannot be seen
                self._cursor = 0
            self._banner_age, self._steered = 0, True
            label = self._labels[self._cursor]
            if action is not SELECT:
                self._cursor = (self._cursor + (action or 0)) % len(self._labels)
            elif label == LEAVE:
                yield requests.Left()
            else:
                self.obey(ACTIONS[label])
        for event in events:
            if event.is_press and event.control == "pause":
                self.obey(ReplayCommand("pause"))
            elif event.is_press and event.control in ("menu", "reset"):
                if self.back:
                    yield requests.Left()
                elif event.control == "menu" and not self._resumed:
                    yield requests.Quit()
                self._resumed = None

    def _play(self, step: Step) -> Iterator[Request]:
        viewer, playback = self.viewer, self.viewer.playback
        try:
            for tick in () if self.failure else viewer.advance(time_of(1) + 1, step.has_time):
                if viewer.audible and (tick.effects or tick.tones):
                    yield requests.Sounds(tick.effects, tick.tones)
        except BadInput as error:
            self.failure = str(error)
        if (difference := playback.difference) and not self._told_difference:
            self._told_difference = True
            yield Log("warn", f"the replay differs from its journal at {difference}")
        at_end = bool(self.failure) or (playback.finished and not playback.recording.growing)
        self._ticks_at_end = self._ticks_at_end + (not viewer.paused) if at_end else 0
        if at_end and not self.ended:
            self.ended = True
            if playback.match.ending != "over":  # once it is over, what was lost changes nothing
                self.failure = self.failure or playback.recording.loss
            yield self._verdict()
        if self.back and self._ticks_at_end >= END_SCREEN_TICKS:
            yield requests.Back()

    def _verdict(self) -> Log:
        if self.failure:
            return Log("error", self.failure)
        summary = self.viewer.playback.match.summary()
        scores = " to ".join(map(str, summary.scores))
        told = f"{summary.ticks} ticks of {summary.game}; score {scores}; digest {summary.digest}"
        return Log("info", f"replayed {told}")

    def _count_down(self, resumed: ResumedMatch) -> Iterator[Request]:
        """Count down to a take-over, and meanwhile replay a part of the past in each tick."""
        resumed.catch_up(resumed.tick // (COUNTDOWN_TICKS - 1) + 1)
        if self._countdown % TICKS_PER_SECOND == 0:
            yield requests.Sounds([], [sounds.MOVE if self._countdown else sounds.PLAY])
        if not self._countdown:
            yield requests.TakeOver(resumed)
        self._countdown = max(self._countdown - 1, 0)


class Waiting(State):
    """A replay that has no bag, before any journal has arrived."""

    LINES = ("Waiting for", "ros2 bag play", "or run: duocade", "replay BAG")

    def __init__(self, display: Display, text_size: tuple[int, int]) -> None:
        self._display, self._text_size = display, text_size

    def step(self, step: Step) -> Iterator[Request]:
        return iter(())

    @property
    def moment(self) -> object:
        return self

    def draw(self) -> Frame:
        return banner.notice([self._display], self._text_size, *self.LINES)

    def info(self, displays: tuple[Display, ...]) -> GameInfo:
        return GameInfo("replay", "Waiting for a match on game/journal", displays, {})

    def status(self) -> GameState:
        return GameState("replay", "", 0, "waiting", "", False, (), None, AT_REST)

    def summary(self) -> None:
        return None
