"""The state of being in the menu: going from page to page, until something is chosen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from duocade_engine.cabinet import requests, sounds
from duocade_engine.cabinet.config import DEMO, IDLE, LIST_DISPLAYS
from duocade_engine.cabinet.menu import game_pages, layout, score_pages, view
from duocade_engine.cabinet.menu.page import DEPTHS, MenuContext, Page, Reason, trouble
from duocade_engine.cabinet.menu.preview import BotPreview, ScoreMatch, preview_view
from duocade_engine.cabinet.menu.scene import Scene
from duocade_engine.cabinet.requests import Request
from duocade_engine.cabinet.state import State, Step
from duocade_engine.cabinet.steering import SELECT, Steering
from duocade_engine.messages.cabinet import KeyPress
from duocade_engine.messages.game import MENU, GameInfo, GameState
from duocade_kit import Display, Event, Frame, Game, Random, Sound, Summary, ticks
from duocade_kit.controls import LINK_LOST
from duocade_kit.game import VIEW

DEAF_TICKS = ticks(ms=500)  # after a match, so that its last presses do not answer a question
CONTROLS = {"stick_y": "choose", "p1_a": "select", "start": "select"}
PRESS_TICKS = ticks(seconds=6)  # how long it waits for a key
# Some mats report an arrow as an axis and as a button, and only a button can be part of a jump.
SECOND_REPORT_TICKS = ticks(ms=100)
_NEVER_IDLE = ("replay", "chosen", "press")


class Menu(State):
    """The menu's state. Its cursor starts `on` a game, if that game is listed."""

    page: Page
    _answered_at: int  # the age at which a page stops asking for a key

    def __init__(
        self,
        context: MenuContext,
        reason: Reason,
        on: Game[Any] | None,
        seed: int,
        held: Mapping[str, int],
    ) -> None:
        self.context, self._seed, self._held = context, seed, dict(held)
        self.display = context.config.list_display() or "matrix"
        places = (place for place, game in enumerate(context.games) if on and game.name == on.name)
        self.place = self._chosen = next(places, 0)  # of the game on show, and the one it is on
        self.ticks = 0
        self.age = 0  # ticks since the page or the cursor changed
        self.replay: ScoreMatch | None = None
        self._random, self._steering = Random(seed), Steering(held)
        self._idle_ticks = ticks(ms=context.config.menu_option(IDLE))
        self._demo_ticks = ticks(ms=context.config.menu_option(DEMO))
        self._previews: dict[tuple[int, str], BotPreview] = {}
        self._demonstrations = 0
        self._clicks: list[tuple[str, int]] = []
        self._deaf_until = DEAF_TICKS if reason.unnamed else 0
        self._turn_to(game_pages.first(context, reason, self.place))

    @property
    def game(self) -> Game[Any]:
        return self.context.games[self._chosen]

    @property
    def preview(self) -> BotPreview:
        """The game on show. The others wait where they were left."""
        if self._preview_key not in self._previews:
            game = self.context.games[self.place]
            self._previews[self._preview_key] = BotPreview(game, self.context, self._random)
        return self._previews[self._preview_key]

    def click(self, display: str, y: int) -> None:
        self._clicks.append((display, y))

    @property
    def asks_for_key(self) -> bool:
        return bool(self.page.pressed)

    def press_key(self, press: KeyPress) -> None:
        if self.page.pressed:
            self._presses.append(press)
            self._answered_at = min(self._answered_at, self.age + SECOND_REPORT_TICKS)

    def step(self, step: Step) -> Iterator[Request]:
        self.ticks, self.age = self.ticks + 1, self.age + 1
        if (
            self.page.phase == "replay" and self.replay and self.replay.viewer
        ):  # it has been watched
            self._turn_to(self.page.row.opens())
        events = self._changes(step)
        actions = self._steering.actions(events, self._held, len(self.page.rows))
        pressed = {event.control for event in events if event.is_press}
        typed = "".join(chr(event.value) for event in events if event.control == "text")
        clicks, self._clicks = self._clicks, []
        touched = bool(actions or clicks or pressed or typed)
        if pressed & {"menu", "reset"}:
            yield requests.Left()
        elif self.page.phase == "demo":
            yield from self._demonstrate(touched=touched)
        elif self.page.pressed and self.age >= self._answered_at:
            if presses := self._presses:
                yield self.page.pressed(min(presses, key=lambda it: "button" not in it.part))
            yield from self._act(SELECT)
        elif touched and self.ticks >= self._deaf_until:
            self.age = 0
            actions = [*self._type(typed), *actions]
            for action in (*actions, *(move for each in clicks for move in self._click(*each))):
                yield from self._act(action)
        elif 0 < self._idle_ticks <= self.age and self.page.phase not in _NEVER_IDLE:
            self._show_demonstration()
        yield from self._step_preview(step)

    @property
    def moment(self) -> object:
        return self, self.ticks

    def draw(self) -> Frame:
        return view.draw(self._scene())

    def info(self, displays: tuple[Display, ...]) -> GameInfo:
        can_type = self.page.typed and "text" in self.context.config.controls
        typing = {"text": "type a name"} if can_type else {}
        return GameInfo(MENU, "Menu", displays, {**CONTROLS, **typing})

    def status(self) -> GameState:
        paused, over = "link" if self._held[LINK_LOST] else "", self.page.phase == "chosen"
        controls = dict(self._held)
        return GameState(
            MENU, "", self._seed, self.page.phase, paused, over, (0,), None, controls, self.ticks
        )

    def typed(self) -> str:
        return self.page.spelt

    def summary(self) -> Summary:
        return Summary(MENU, self._seed, self.ticks, False, (0,), None, "0" * 16)

    def _changes(self, step: Step) -> list[Event]:
        """Return the events that change a control. While the link is lost, none counts."""
        changes = []
        for event in (event for moves in step.moves for event in moves.events):
            if event.control == "text" or self._held[event.control] != event.value:
                changes.append(event)
                self._held |= {} if event.control == "text" else {event.control: event.value}
        return [] if self._held[LINK_LOST] else changes

    def _type(self, typed: str) -> list[int | None]:
        """Add typed text to a name. Outside a name, return `SELECT` for a space."""
        if typed.isspace() and self.page.phase != "spelling":
            return [SELECT]
        if typed and self.page.typed:
            self._turn_to(self.page.typed(typed))
        return []

    def _act(self, action: int | None) -> Iterator[Request]:
        if self.page.phase == "chosen":
            return
        if action is not SELECT:
            cursor = (self.page.cursor + (action or 0)) % len(self.page.rows)
            self.page = replace(self.page, cursor=cursor)
            self._follow_cursor()
            yield from filter(None, (self.page.row.on_arrival, _tone(sounds.MOVE)))
            return
        row, before = self.page.row, DEPTHS[self.page.phase]
        if row.asks:
            yield row.asks
        self._turn_to(row.opens())
        sound = sounds.OPEN if DEPTHS[self.page.phase] >= before else sounds.BACK
        yield from filter(None, (self.page.asks, _tone(sounds.PLAY if self.page.asks else sound)))

    def _click(self, display: str, y: int) -> list[int | None]:
        """Return a click's actions. It opens its row or, on the preview, the cursor's row."""
        if display != self.display or self.page.phase == "spelling" or self._scene().covers_preview:
            return [SELECT]
        rows, count = layout.rows_on(display, self.context.config.text_size), len(self.page.rows)
        line = (y - rows.top) // rows.height
        number = layout.first_in_sight(self.page.cursor, count, rows.room) + line
        return (
            [number - self.page.cursor, SELECT] if 0 <= line < rows.room and number < count else []
        )

    def _scene(self) -> Scene:
        config, replay = self.context.config, self.replay
        match, displays, credit = self.preview.match, self.preview.displays, ""
        if replay and replay.viewer:
            match, game = replay.viewer.playback.match, replay.viewer.playback.game
            displays, credit = config.shown_on(game), score_pages.credit(game, replay.score)
        has_own_display = bool({*LIST_DISPLAYS} & {*config.displays} - {self.display})
        on_a_game = self.page.phase == "opening" and self.page.row.place is not None
        is_a_line = self.page.phase == "demo" or (
            on_a_game and (self.display == "matrix" or not has_own_display)
        )
        return Scene(
            page=self.page,
            age=self.age,
            now=self.ticks,
            place=self.place,
            link_lost=bool(self._held[LINK_LOST]),
            display=self.display,
            text_size=config.text_size,
            match=match,
            match_displays=displays,
            credit=credit,
            covers_preview=is_a_line and self.display in displays,
        )

    def _demonstrate(self, *, touched: bool) -> Iterator[Request]:
        if touched:
            self._turn_to(game_pages.games(self.context, self._chosen))
            yield _tone(sounds.BACK)
        elif self.age >= self._demo_ticks or (self.replay and self.replay.finished):
            self._demonstrations += 1
            self._show((self.place + 1) % len(self.context.games))
            self._show_demonstration()

    def _show_demonstration(self) -> None:
        """One round of the games shows their best matches, and the next shows bots."""
        context, games = self.context, self.context.games
        real = self._demonstrations // len(games) % 2 == 0
        back = partial(game_pages.games, context, self._chosen)
        self._turn_to(score_pages.demonstration(context, games[self.place], back, real=real))

    def _step_preview(self, step: Step) -> Iterator[Request]:
        if replay := self.replay:
            replay.step(step.has_time)
        if replay and self.page.phase == "replay":
            title, back = self.page.title, self.page.row.opens
            if replay.viewer:
                yield requests.Watch(replay.viewer, title)
            elif replay.error:
                self._turn_to(trouble("No replay", replay.error, back))
        if not (replay and replay.viewer):
            self.preview.step()
            if (match := self.preview.match).crash and match.game.name not in self.context.crashes:
                yield requests.PreviewCrashed(match)

    def _show(self, place: int) -> None:
        preset = self.context.preset_of(self.context.games[place])
        self.place, self._preview_key = place, (place, preset)

    def _follow_cursor(self) -> None:
        self._chosen = self._chosen if self.page.row.place is None else self.page.row.place
        self._show(self.place if self.page.phase == "demo" else self._chosen)

    def _turn_to(self, page: Page) -> None:
        self.page, self.age, self.replay = page, 0, None
        self._presses: list[KeyPress] = []
        self._answered_at = PRESS_TICKS
        self._follow_cursor()
        if page.score:
            context, game = self.context, self.context.games[self.place]
            shown_as = preview_view(context, game)
            if page.phase != "demo":  # as it would be played here
                is_original = context.config_for(game).fit(game) is game
                shown_as = [f"{VIEW.name}=original"] if is_original else shown_as
            self.replay = ScoreMatch(game, page.score, context, shown_as)


def _tone(sound: Sound) -> Request:
    return requests.Sounds([], [sound])
