"""The two players. Within this game a side is 0 for blue, in seat 1, or 1 for red."""

SIDES = ("Blue", "Red")
BUTTONS = ("p1_a", "p2_a")
