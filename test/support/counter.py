"""A tiny game with a preset and an option for players, for tests of the cabinet round it."""

import duocade_kit as kit

WORTH = kit.Number("worth", 1, "points for a press", low=1, high=5, for_players=True)
PRESSES = kit.Number("presses", 3, "presses in a match", low=1, high=1000)
LOUD = kit.Flag("loud", False, "beep", for_players=True)
BEEP = kit.Sound("counter/beep", kit.tune("A4", beat=0.05))


class Counter(kit.Rules):
    """`p1_b` scores. `p2_b` raises the worth, as a choice on a game's own screen would."""

    phase = "playing"

    def __init__(self, setup):
        self.worth, self.left, self.score = setup.option(WORTH), setup.option(PRESSES), 0
        self.best = setup.best()

    def step(self, tick):
        self.worth += tick.pressed("p2_b")
        if tick.pressed("p1_b") and not self.over:
            self.score, self.left = self.score + self.worth, self.left - 1
            self.over = not self.left
            tick.effect(BEEP)

    def facts(self):
        return [self.score, self.worth]

    def scores(self):
        return [self.score]

    def options_again(self):
        return {"worth": str(self.worth)}


GAME = kit.Game(
    name="counter",
    title="Counter",
    rules=Counter,
    options=[WORTH, PRESSES, LOUD],
    presets={"arcade": {"worth": "2"}},
    controls={"p1_b": "count"},
    draw=lambda rules, screens: screens.matrix.text(9, 30, rules.score),
    displays=["matrix"],
    sounds=[BEEP],
)
