"""A cabinet with no graph and no clock, worked by hand."""

from duocade_bus.messages.journal import Opening
from duocade_kit import Event, time_of
from game_nodes.cabinet import Cabinet
from game_nodes.game.opening import first_match
from game_nodes.shelf import Shelf

# With these, one pair of cards is a whole match of Colors.
ONE_ROUND = ("colors.rounds=1", "colors.reveal_seconds=0")


class Arcade:
    """It takes the game node's parameters. Close it to have its scores on disk."""

    def __init__(self, game="menu", history=None, **parameters):
        given = {"game": game, "seed": 1, **parameters}
        game, start, house = first_match(lambda option: given.get(option.name, option.default))
        self.warnings, self.journal, self.heard = [], [], []
        self.shelf = Shelf(self.warnings.append)
        self.cabinet = Cabinet(
            self.shelf.match(game, start), house, self.shelf, self.journal.append
        )
        if history is None:
            self.cabinet.switch_on()
        else:
            self.cabinet.take_over(history)

    @property
    def match(self):
        return self.cabinet.match

    @property
    def rules(self):
        return self.match.rules

    @property
    def game(self):
        return self.match.game.name

    @property
    def openings(self):
        firsts = (entry.body for entry in self.journal if entry.sequence == 0)
        return [body for body in firsts if isinstance(body, Opening)]

    def step(self, *events):
        tick = self.cabinet.step(events)
        self.heard += [sound.name for sound in tick.effects + tick.tones]

    def set(self, **values):
        now = time_of(self.cabinet.ticks + 1)
        self.step(*(Event(control, value, now) for control, value in values.items()))

    def tap(self, *buttons):
        """Press and release each in turn."""
        for button in buttons:
            self.set(**{button: 1})
            self.set(**{button: 0})

    def wait(self, ticks):
        for _ in range(ticks):
            self.step()

    def until(self, condition, limit=60 * 120):
        for _ in range(limit):
            if condition():
                return
            self.step()
        raise AssertionError(f"it did not happen within {limit} ticks")

    def play_colors(self, *cards):
        for card in cards:
            self.until(lambda seat=int(card[1]): self.rules.asked == seat)
            self.tap(card)
        self.until(lambda: self.match.ending)

    def close(self):
        self.cabinet.switch_off()
        self.shelf.close()
