"""A tiny game in a file, with places to plant a fault."""

from string import Template

SOURCE = Template("""\
import os, random, sys, time
from duocade_kit import *

COUNT = [0]

class Tally(Rules):
    def __init__(self, setup):
        self.now = self.score = 0
        $init

    def step(self, tick):
        self.now += 1
        self.score += tick.pressed("p1_a")
        $step
        self.over = self.over or self.now >= $length

    def facts(self):
        return $facts

    def scores(self):
        return $scores

def draw(rules, screens):
    screens.matrix.text(0, 0, $label)
    $draw

class Tapper:
    def __init__(self, seat, random):
        $hire

    def play(self, rules, hands):
        $bot
        if rules.now % 10 == 0:
            hands.tap("p1_a")

GAME = Game(**dict(
    name="tally", title="Tally", rules=Tally, controls={"p1_a": "count"}, draw=draw,
    displays=["matrix"], bots={"tapper": Tapper}, options=[Number("level", 1, "", low=1, high=9)],
) | dict($game))
""")
SOUND = {
    **dict.fromkeys(("init", "step", "draw", "hire", "bot"), "pass"),
    "facts": "[self.now, self.score]",
    "scores": "[self.score]",
    "label": "'ONE'",
    "length": "60",
    "game": "",
}

# Each divides by zero, at tick 20 if it gets that far.
CRASHES = {
    "init": "1 // 0",
    "step": "1 // (self.now - 20)",
    "facts": "[self.now, 1 // (self.now - 20)]",
    "scores": "[1 // (self.now - 20)]",
    "draw": "1 // (rules.now < 20)",
    "hire": "1 // 0",
    "bot": "1 // (rules.now - 20)",
}


def write_game(folder, file="tally.py", **planted):
    path = folder / file
    path.write_text(SOURCE.substitute(SOUND | planted))
    return path


BOT_SOURCE = Template("""\
import os, time
$top

class Player:
    def __init__(self, seat, random):
        self.seat = seat

    def play(self, rules, hands):
        if rules.asked == self.seat:
            $turn

BOT = Player
""")


def write_bot(folder, file="mine.py", turn="hands.tap('a')", top=""):
    """Write a Colors bot that runs that line when it is asked for a card."""
    folder.mkdir(exist_ok=True)
    (folder / file).write_text(BOT_SOURCE.substitute(turn=turn, top=top))
    return folder / file
