"""What an agent sees of Pump It Up: for each of its panels, how soon the next steps are due."""

from bisect import bisect_left

from duocade_kit import PANELS, SECOND_US, Training
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.shipped import SHIPPED

STEPS_A_PANEL = 2
SEEN_AFTER_US = 100_000  # a step stays in sight for a late press
SIZE = 2 + STEPS_A_PANEL * len(PANELS)


def observe(rules: PumpItUp, seat: int) -> list[float]:
    """Give the share of the song that is over, the score, and then the waits in seconds, or 1."""
    stage = rules.stage
    if not stage or seat > len(stage.seats):
        return [0] * SIZE
    steps, now_us = stage.seats[seat - 1][0].steps, stage.now_us
    waits: list[list[float]] = [[] for _ in PANELS]
    first = bisect_left(steps, now_us - SEEN_AFTER_US, key=lambda step: step.time_us)
    stop = bisect_left(steps, now_us + SECOND_US, key=lambda step: step.time_us)
    for step in steps[first:stop]:
        waits[step.panel].append((step.time_us - now_us) / SECOND_US)
    seen = [now_us / max(stage.chart.end_us, 1), rules.scores()[seat - 1] / 1000]
    for own in waits:
        seen += (own + [1] * STEPS_A_PANEL)[:STEPS_A_PANEL]
    return seen


TRAINING: Training[PumpItUp] = Training(
    observe=observe,
    size=SIZE,
    controls=PANELS,
    options={"song": SHIPPED[0].name, "mode": "versus"},
    solo={"mode": "single"},
)
