"""A benchmark's results, each beside its goal, and the verdict on them all."""

import operator
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import psutil

MOST_STOLEN = 2  # the percentage of the time that a hypervisor may take from a group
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

    def line(self, *, judged: bool = True) -> str:
        goal = f"{self.goal[0]} {self.goal[1]:g}" if self.goal else ""
        verdict = "" if not self.goal else "?" if not judged else "ok" if self.met else "MISSED"
        return f"{self.measure:58} {self.value:8.4g}  {goal:8} {verdict:6} {self.detail}"


def judge(groups: Mapping[str, Callable[[], Iterable[Row]]]) -> int:
    """Run and print each group. Return 1 if a goal was missed, and else 3 if any is unknown."""
    missed, inconclusive = 0, []
    for name, measure in groups.items():
        rows, stolen = _run(name, measure)
        if stolen > MOST_STOLEN:
            print(f"{name}: a hypervisor took {stolen:.1f}% of the time; once more", flush=True)
            rows, stolen = _run(name, measure)
        judged = stolen <= MOST_STOLEN
        print(*(row.line(judged=judged) for row in rows), sep="\n", flush=True)
        if judged:
            missed += sum(not row.met for row in rows)
        else:
            inconclusive.append(name)
    if inconclusive:
        print(f"inconclusive, since a hypervisor took too much time: {', '.join(inconclusive)}")
    if missed or not inconclusive:
        print(f"goals missed: {missed}" if missed else "every goal is met")
    return 1 if missed else 3 if inconclusive else 0


def _run(name: str, measure: Callable[[], Iterable[Row]]) -> tuple[list[Row], float]:
    """Return a group's rows, and the percentage of the time that a hypervisor took meanwhile."""
    began, before = time.monotonic(), psutil.cpu_times()
    rows = list(measure())
    after = psutil.cpu_times()
    stolen = 100 * (after.steal - before.steal) / (sum(after) - sum(before))
    rows.append(Row(f"{name}: time stolen by a hypervisor, %", stolen))
    rows.append(Row(f"{name}: seconds taken", time.monotonic() - began))
    return rows, stolen


def ratio_row(
    name: str, pairs: Iterable[Sequence[float]], goal: tuple[str, float] | None, sides: str
) -> Row:
    """Return the median ratio of the pairs. `sides` is a format for each side's median.

    A pair's two sides are measured together, so a machine whose speed drifts does little harm.
    """
    pairs = list(pairs)
    ratios = [first / second for first, second in pairs]
    medians = sides.format(*(median(side) for side in zip(*pairs, strict=True)))
    return Row(name, median(ratios), goal, f"{medians}; {spread(ratios)}")


def spread(values: Sequence[float], unit: str = "") -> str:
    return f"{min(values):.4g}-{max(values):.4g}{unit} in {len(values)} runs"
