"""Going from page to page, until a game is chosen."""

from duocade_engine.cabinet import CabinetConfig
from duocade_engine.menu_state import MenuState
from duocade_kit import Rules, Setup, Tick, ticks
from game_nodes.games.menu import options, pages, sounds
from game_nodes.games.menu.pages import MenuItem, Page
from game_nodes.games.menu.preview import Preview
from game_nodes.games.menu.steering import SELECT, Steering

PHASES = ("opening", "game", "seat", "controls", "scores", "demo", "trouble")


class Menu(Rules):
    """It is over once a game is chosen, and the `MenuState` then says which, and with which bots.

    Outside a cabinet it has every display and no scores.
    """

    page: Page
    cursor: int

    def __init__(self, setup: Setup, state: MenuState | None = None) -> None:
        self.state = state or MenuState(CabinetConfig, lambda game: {})
        self.place = self.state.place  # of the game on show
        self.now = 0
        self.age = 0  # ticks since the page or the cursor changed
        self._random, self._steering = setup.random, Steering(setup.controls)
        self._idle_ticks = ticks(ms=setup.option(options.IDLE))
        self._demo_ticks = ticks(ms=setup.option(options.DEMO))
        self._previews: dict[int, Preview] = {}
        self._game_row = 0  # the row of the game's page that led to this one
        self._turn_to("trouble" if self.state.error else "opening")

    @property
    def row(self) -> MenuItem:
        return self.page.rows[self.cursor]

    @property
    def preview(self) -> Preview:
        """Give the game on show. The others wait where they were left."""
        if self.place not in self._previews:
            game = self.state.games[self.place]
            self._previews[self.place] = Preview(game, self.state, self._random)
        return self._previews[self.place]

    def step(self, tick: Tick) -> None:
        self.now, self.age = tick.number, self.age + 1
        moves = self._steering.moves(tick, len(self.page.rows))
        touched = bool(moves or tick.presses)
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
            self.place = (self.place + 1) % len(self.state.games)
            self._turn_to("demo")

    def _move(self, tick: Tick, moves: int) -> None:
        self.cursor, self.age = (self.cursor + moves) % len(self.page.rows), 0
        if self.phase == "opening":
            self.place = self.state.place = self.cursor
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
            self.state.seats[self._game_row - 1] = ("", *self.state.game.bots)[self.cursor]
        tick.tone(sounds.OPEN if PHASES.index(phase) > PHASES.index(self.phase) else sounds.BACK)
        self._turn_to(phase)

    def _turn_to(self, phase: str) -> None:
        state = self.state
        self.phase, self.cursor, self.age = phase, 0, 0
        match phase:
            case "opening":
                self.page = pages.games(state)
                self.cursor = self.place = state.place
            case "game":
                self.page = pages.game(state)
            case "seat":
                self.page = pages.seat(state.game, self._game_row)
                self.cursor = ("", *state.game.bots).index(state.seats[self._game_row - 1])
            case "controls":
                self.page = pages.controls(state.game)
            case "scores":
                self.page = pages.scores(state.game, state.leaders(state.game.name))
            case "demo":
                shown = state.games[self.place]
                self.page = pages.demonstration(shown, state.leaders(shown.name))
            case "trouble":
                self.page = pages.trouble(state.error, crashed=state.crashed)
                state.error = ""
