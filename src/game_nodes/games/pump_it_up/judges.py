"""The two ways to judge a press."""

from typing import Protocol

from game_nodes.games.pump_it_up.scroll import Step

# Within so many microseconds of its note, a press earns so many points.
GRADES = ((22_500, 5), (45_000, 4), (90_000, 2), (135_000, 0), (180_000, -6))
REACH_US = GRADES[-1][0]


class Judge(Protocol):
    name: str
    full: int  # points for the best possible press
    miss: int  # for a step that got none
    wrong: int  # for a press on another panel, within reach of a step

    def window(self, step: Step) -> tuple[int, int]:
        """Give the first and the last microsecond at which a press counts for a step."""

    def points(self, error_us: int) -> int:
        """Grade a press that counts."""


class Classic:
    """A press counts while its step is on the target line, and a wrong one costs nothing."""

    name, full, miss, wrong = "classic", 1, 0, 0

    def window(self, step: Step) -> tuple[int, int]:
        return step.arrives_us, step.leaves_us - 1

    def points(self, error_us: int) -> int:
        return self.full


class Timed:
    """A press is graded by its distance from the note's start.

    A wrong panel has its price, or landing on all five with every note would be perfect play.
    """

    name, full, miss, wrong = "timed", 5, -12, -2

    def window(self, step: Step) -> tuple[int, int]:
        return step.time_us - REACH_US, step.time_us + REACH_US

    def points(self, error_us: int) -> int:
        return next(points for within_us, points in GRADES if abs(error_us) <= within_us)


CLASSIC, TIMED = Classic(), Timed()
JUDGES: dict[str, Judge] = {judge.name: judge for judge in (CLASSIC, TIMED)}
