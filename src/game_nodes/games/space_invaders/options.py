"""What a user can set: options, and the DIP switches."""

from typing import NamedTuple

from duocade_kit import Number

LIVES = Number("lives", 1, "cannons in a game", low=1, high=9, for_players=True)
SPEED = Number("speed", 100, "pace of the invaders' march, in percent", low=25, high=300)
FIRE_RATE = Number("fire_rate", 100, "how often invaders fire, in percent", low=0, high=1000)
SHOT_SPEED = Number("shot_speed", 45, "pixels that any shot flies in a second", low=15, high=240)
SAUCER_SECONDS = Number("saucer_seconds", 20, "usual wait for the saucer", low=2, high=600)
DIAL_NOISE = Number(
    "dial_noise", 24, "counts either way by which the dial's reading may wander", low=0, high=200
)

ALL = (LIVES, SPEED, FIRE_RATE, SHOT_SPEED, SAUCER_SECONDS, DIAL_NOISE)


class Switches(NamedTuple):
    cannon_width: int
    rows: int
    shields: bool

    @classmethod
    def read(cls, dip: int) -> "Switches":
        return cls(
            cannon_width=(7, 9, 11, 13)[dip & 0b11],
            rows=(2, 3, 4, 4)[dip >> 2 & 0b11],
            shields=not dip >> 4 & 1,
        )
