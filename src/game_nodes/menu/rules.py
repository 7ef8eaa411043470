"""Going from page to page, until a game is chosen."""

from collections.abc import Sequence

from duocade_kit import Event, Rules, Setup, Tick, ticks
from game_nodes.house import HouseRules
from game_nodes.menu import options, pages, sounds
from game_nodes.menu.lobby import Lobby
from game_nodes.menu.pages import Page, Row
from game_nodes.menu.preview import Preview
from game_nodes.menu.steering import SELECT, Steering

PHASES = ("opening", "game", "seat", "controls", "scores", "demo", "trouble")


class Menu(Rules):
    """It is over once a game is chosen, and the lobby then says which, and with which bots.

    Outside a cabinet it has every display and no scores.
    """

    page: Page
    cursor: int

    def __init__(self, setup: Setup, lobby: Lobby | None = None) -> None:
        self.lobby = lobby or Lobby(HouseRules(), lambda game: {})
        self.place = self.lobby.place  # of the game on show
        self.now = 0
        self.age = 0  # ticks since the page or the cursor changed
        self._random, self._steering = setup.random, Steering(setup.controls)
        self._idle_ticks = ticks(ms=setup.option(options.IDLE))
        self._demo_ticks = ticks(ms=setup.option(options.DEMO))
        self._previews: dict[int, Preview] = {}
        self._game_row = 0  # the row of the game's page that led to this one
        self._nudged = False
        self._turn_to("trouble" if self.lobby.trouble else "opening")

    @property
    def row(self) -> Row:
        return self.page.rows[self.cursor]

    @property
    def preview(self) -> Preview:
        """Give the game on show. The others wait where they were left."""
        if self.place not in self._previews:
            game = self.lobby.games[self.place]
            self._previews[self.place] = Preview(game, self.lobby, self._random)
        return self._previews[self.place]

    def without_pauses(self, events: Sequence[Event]) -> list[Event]:
        """Take `pause` for a mere sign of life, as there is nothing here for it to stop."""
        kept = [event for event in events if not (event.control == "pause" and event.value)]
        self._nudged |= len(kept) < len(events)
        return kept

    def step(self, tick: Tick) -> None:
        self.now, self.age = tick.number, self.age + 1
        moves = self._steering.moves(tick, len(self.page.rows))
        touched, self._nudged = bool(moves or tick.presses or self._nudged), False
        if self.phase == "demo":
            self._demonstrate(tick, touched=touched)
        elif touched and not self.over:
            self._move(tick, moves)
            if tick.pressed(*SELECT):
                self._select(tick)
        elif 0 < self._idle_ticks <= self.age:
            self._turn_to("demo")
        self.preview.step()

    def facts(self) -> list[int]:
        return [PHASES.index(self.phase), self.place, self.cursor]

    def scores(self) -> list[int]:
        return [0]

    def _demonstrate(self, tick: Tick, *, touched: bool) -> None:
        if touched:
            self._turn_to("opening")
            tick.tone(sounds.BACK)
        elif self.age >= self._demo_ticks:
            self.place = (self.place + 1) % len(self.lobby.games)
            self._turn_to("demo")

    def _move(self, tick: Tick, moves: int) -> None:
        self.cursor, self.age = (self.cursor + moves) % len(self.page.rows), 0
        if self.phase == "opening":
            self.place = self.lobby.place = self.cursor
        if moves:
            tick.tone(sounds.MOVE)

    def _select(self, tick: Tick) -> None:
        phase = self.row.opens
        if phase == "chosen":
            self.over = True
            tick.tone(sounds.PLAY)
            return
        if self.phase == "game":
            self._game_row = self.cursor
        elif self.phase == "seat":
            self.lobby.seats[self._game_row - 1] = ("", *self.lobby.game.bots)[self.cursor]
        tick.tone(sounds.OPEN if PHASES.index(phase) > PHASES.index(self.phase) else sounds.BACK)
        self._turn_to(phase)

    def _turn_to(self, phase: str) -> None:
        lobby = self.lobby
        self.phase, self.cursor, self.age = phase, 0, 0
        match phase:
            case "opening":
                self.page = pages.games(lobby)
                self.cursor = self.place = lobby.place
            case "game":
                self.page = pages.game(lobby)
            case "seat":
                self.page = pages.seat(lobby.game, self._game_row)
                self.cursor = ("", *lobby.game.bots).index(lobby.seats[self._game_row - 1])
            case "controls":
                self.page = pages.controls(lobby.game)
            case "scores":
                self.page = pages.scores(lobby.game, lobby.leaders(lobby.game.name))
            case "demo":
                shown = lobby.games[self.place]
                self.page = pages.demonstration(shown, lobby.leaders(shown.name))
            case "trouble":
                self.page = pages.trouble(lobby.trouble, crashed=lobby.crashed)
                lobby.trouble = ""
