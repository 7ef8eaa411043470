"""A first bot. `duocade new` writes this text, and the two lists, for the game."""

from typing import Any

import duocade_kit as kit

BUTTONS: list[str] = []  # "a" is the bot's own p1_a or p2_a, whichever seat it has
AXES: list[str] = []  # each from 0 to kit.AXIS_MAX


class Player:
    def __init__(self, seat: int, random: kit.Random) -> None:  # once for each match
        self.seat, self.random = seat, random
        self.ticks = 0

    def play(self, rules: Any, hands: kit.Hands) -> None:  # sixty times a second
        self.ticks += 1
        if self.ticks % 20:  # it decides only three times a second
            return
        if rules.phase != "playing" and self.seat == 1:
            hands.tap("start")
        for axis in AXES:
            hands.set(axis, self.random.between(0, kit.AXIS_MAX))
        if BUTTONS and self.random.chance(1, 4):
            hands.tap(self.random.choice(BUTTONS))


BOT = Player
