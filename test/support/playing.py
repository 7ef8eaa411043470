"""Playing a match by hand, for the tests of rules."""

from hypothesis import strategies as st

from duocade_kit import AXES, AXIS_MAX, BUTTONS, Bots, Event, Match, Random, Start, time_of
from duocade_kit.controls import MAXIMUM


class Player:
    """A match with its bots, and everything that it has played aloud."""

    def __init__(self, game, seed=1, bots=(), resources=None, **options):
        start = Start.of(game, seed, {name: str(value) for name, value in options.items()}, bots)
        self.match = Match(game, start, resources if callable(resources) else (resources or {}).get)
        self.rules = self.match.rules
        self.bots = Bots(self.match)
        self.heard = []

    def step(self, *events):
        tick = self.match.step([*events, *self.bots.events()])
        self.heard += tick.effects + tick.tones
        return tick

    def set(self, **values):
        """Move controls, which takes one tick."""
        now = time_of(self.match.ticks + 1)
        return self.step(*(Event(control, value, now) for control, value in values.items()))

    def tap(self, *buttons):
        """Press and release, inside one tick."""
        now = time_of(self.match.ticks + 1)
        return self.step(*(Event(button, value, now) for value in (1, 0) for button in buttons))

    def wait(self, ticks):
        for _ in range(ticks):
            self.step()

    def until(self, condition, limit=60 * 60):
        """Step until the condition holds, and give the ticks that it took."""
        for waited in range(limit + 1):
            if condition():
                return waited
            self.step()
        raise AssertionError(f"it did not happen within {limit} ticks")


def mashing(controls, *, longest_wait=30, size=120):
    """A strategy for lists of (ticks to wait, control, value)."""

    def moves(control):
        value = (
            st.sampled_from((1, 1, 0)) if control in BUTTONS else st.integers(0, MAXIMUM[control])
        )
        return st.tuples(st.integers(0, longest_wait), st.just(control), value)

    return st.lists(st.one_of([moves(c) for c in controls]), min_size=size // 4, max_size=size)


def played_blindly(game, seed, ticks_a_tap, **options):
    """Play to the end with no look at the screen: fire steadily, and swing every axis about."""
    player, random = Player(game, seed, **options), Random(seed + 1000)
    axes = [axis for axis in AXES if axis in game.controls]
    player.tap("start")
    while not player.rules.over:
        if player.match.ticks % ticks_a_tap == 0:
            player.tap("p1_a")
        elif random.chance(1, 20):
            player.set(**{axis: random.between(0, AXIS_MAX) for axis in axes})
        else:
            player.step()
    return player


def played_by(bot, game, seed, **options):
    player = Player(game, seed, [f"1={bot}"], **options)
    player.until(lambda: player.rules.over, limit=30 * 60 * 60)
    return player
