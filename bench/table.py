"""A benchmark's results, each beside its goal."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

_TESTS = {"<=": operator.le, ">=": operator.ge}


@dataclass(frozen=True)
class Row:
    """`Row("run, times real time", 640, goal=(">=", 100), detail="600-660 in 3 runs")`."""

    measure: str
    value: float
    goal: tuple[str, float] | None = None  # None only reports the value
    detail: str = ""  # the spread, and for a ratio its two sides

    @property
    def met(self) -> bool:
        return self.goal is None or _TESTS[self.goal[0]](self.value, self.goal[1])

    def __str__(self) -> str:
        goal = f"{self.goal[0]} {self.goal[1]:g}" if self.goal else ""
        verdict = "" if not self.goal else "ok" if self.met else "MISSED"
        return f"{self.measure:58} {self.value:8.4g}  {goal:8} {verdict:6} {self.detail}"


def spread(values: Sequence[float], unit: str = "") -> str:
    return f"{min(values):.4g}-{max(values):.4g}{unit} in {len(values)} runs"
