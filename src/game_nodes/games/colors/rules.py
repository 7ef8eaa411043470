"""A match of Colors: each round, a hidden card from each player and then the reveal."""

from duocade_kit import Entry, Rules, Setup, Tick, ticks

from . import options, sounds
from .cards import CARDS, PAYOFFS, RED, Card, Round

PHASES = ("opening", "playing", "reveal", "over")


class Colors(Rules):
    secret = tuple(button for buttons in CARDS for button in buttons)

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.names = setup.option(options.NAMES) or ("", "")
        self.study = setup.option(options.STUDY)
        self.private_lamps = setup.option(options.LAMPS) == "private"
        self.phase = "opening" if setup.option(options.WAIT_FOR_START) else "playing"
        self.shows_terms = setup.option(options.SHOW_TERMS)
        self.age = 0  # ticks on this screen
        self.chosen: list[Card] = []  # in this round
        self.history: list[Round] = []

        self.payoffs = PAYOFFS[setup.option(options.TABLE)]
        self.target = setup.option(options.TARGET)
        self._max_rounds = setup.option(options.MAX_ROUNDS)
        self.rounds = setup.option(options.ROUNDS)
        self._reveal_ticks = ticks(ms=setup.option(options.REVEAL))
        self._prompt_us = 0
        self._reactions_us: list[int] = []

    @property
    def asked(self) -> int | None:
        """Give the seat whose turn it is."""
        return len(self.chosen) + 1 if self.phase == "playing" else None

    def pays(self, seat: int, mine: Card, theirs: Card) -> int:
        """Give what a seat gets for its card against the other player's."""
        return self.payoffs[(mine, theirs) if seat == 1 else (theirs, mine)][seat - 1]

    def step(self, tick: Tick) -> None:
        self.age += 1
        match self.phase:
            case "opening" if tick.starts(since=0):
                self._show("playing", tick)
            case "playing" if tick.events:
                self._take_card(tick)
            case "reveal" if self.age >= self._reveal_ticks:
                self._end_round(tick)

    def facts(self) -> tuple[int, ...]:
        reds = (card == RED for card in self.chosen)
        state = (PHASES.index(self.phase), self.age, len(self.history))
        return (*state, *self.scores(), *reds, *self._reactions_us)

    def scores(self) -> tuple[int, int]:
        return self.history[-1].scores if self.history else (0, 0)

    def entries(self) -> list[Entry]:
        if self.study:
            return []
        return [
            Entry(seat, score, self._board(), self.names[seat - 1], len(self.history))
            for seat, score in enumerate(self.scores(), 1)
        ]

    def _board(self) -> str:
        """Keep scores apart that were made under different terms."""
        terms = (options.TABLE, options.ROUNDS if self.rounds else options.TARGET)
        given = [(option, self._setup.options[option.name]) for option in terms]
        return " ".join(f"{o.name}={text}" for o, text in given if text != str(o.default))

    def _show(self, phase: str, tick: Tick) -> None:
        self.phase, self.age, self._prompt_us = phase, 0, tick.now_us

    def _take_card(self, tick: Tick) -> None:
        """Take the earliest press since the prompt. One made before it was out of turn."""
        cards = CARDS[len(self.chosen)]
        presses = [p for p in tick.presses if p.control in cards and p.stamp_us >= self._prompt_us]
        if not presses:
            return
        press = min(presses, key=lambda press: press.stamp_us)
        self.chosen.append(cards[press.control])
        self._reactions_us.append(press.stamp_us - self._prompt_us)
        if len(self.chosen) < len(CARDS):
            self._show("playing", tick)
            tick.effect(sounds.CHOSEN)
        else:
            self.history.append(self._settle())
            self._show("reveal", tick)
            tick.effect(sounds.REVEAL)

    def _settle(self) -> Round:
        """Apply one round. A score never goes below zero."""
        cards, before = (self.chosen[0], self.chosen[1]), self.scores()
        payoffs = self.payoffs[cards]
        scores = (max(before[0] + payoffs[0], 0), max(before[1] + payoffs[1], 0))
        return Round(cards, (self._reactions_us[0], self._reactions_us[1]), payoffs, scores)

    def _end_round(self, tick: Tick) -> None:
        self.chosen, self._reactions_us = [], []
        if self._was_last_round():
            first, second = self.scores()
            self.over, self.winner = True, None if first == second else 1 if first > second else 2
            self._show("over", tick)
            tick.effect(sounds.OVER)
        else:
            self._show("playing", tick)

    def _was_last_round(self) -> bool:
        if self.rounds:
            return len(self.history) >= self.rounds
        return max(self.scores()) >= self.target or len(self.history) >= self._max_rounds
