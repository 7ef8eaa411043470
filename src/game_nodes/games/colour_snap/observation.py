"""What an agent sees of Colour Snap: the lamp, and the colour before, as a player recalls it."""

from duocade_kit import TICKS_PER_SECOND, Training

from .deck import strengths
from .play import Stage
from .rules import ColourSnap

SIZE = 10 + len(Stage)


def observe(rules: ColourSnap, seat: int) -> list[float]:
    if not (play := rules.play):
        return [0] * SIZE
    before = play.deck.previous if play.stage is Stage.LIT else play.deck.colour
    most = play.rounds * play.level
    return [
        *(strength / 3 for colour in (play.lamp, before) for strength in strengths(colour)),
        *(play.stage is stage for stage in Stage),
        *(play.age / TICKS_PER_SECOND / 4, play.round / play.rounds),
        *(play.scores[seat - 1] / most, play.scores[2 - seat] / most),
    ]


TRAINING: Training[ColourSnap] = Training(
    observe=observe,
    size=SIZE,
    controls=("a",),
    options={"names": "Blue,Red", "level": "1"},
    taps=True,
)
