"""Dancers for either seat."""

from collections import deque
from collections.abc import Iterator

from duocade_kit import PANELS, Hands, Random, ticks, time_of
from game_nodes.games.pump_it_up.judges import TIMED
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.scroll import Step
from game_nodes.games.pump_it_up.shipped import SHIPPED
from game_nodes.games.pump_it_up.stage import Stage

_BETWEEN_TAPS = ticks(ms=300)
_LOOKS_FOR = ticks(seconds=1)
# Seat 2 leaves the choice to player 1, unless there seems to be nobody there.
PATIENCE = ticks(seconds=60)


class PerfectBot:
    """Presses every step on its microsecond."""

    def __init__(self, seat: int, random: Random) -> None:
        self._seat, self._random = seat, random
        self._song = random.below(len(SHIPPED))
        self._chooses = seat == 1
        self._plan: deque[tuple[int, str]] | None = None

    def play(self, rules: PumpItUp, hands: Hands) -> None:
        if rules.stage:
            if self._plan is None:
                self._plan = deque(sorted(self._presses(rules.stage)))
            now_us = time_of(rules.tick + 1) - rules.stage.zero_us
            while self._plan and self._plan[0][0] <= now_us:
                time_us, button = self._plan.popleft()
                hands.tap(button, early_us=now_us - time_us)
        elif rules.phase == "opening" and rules.tick % _BETWEEN_TAPS == 0:
            self._select(rules, hands)

    def _select(self, rules: PumpItUp, hands: Hands) -> None:
        chosen = rules.selection
        self._chooses |= rules.tick >= PATIENCE and not chosen.touched
        if self._seat == 2 and not chosen.joined:
            hands.tap("p2_c")
        elif self._chooses and rules.tick >= _LOOKS_FOR:
            if chosen.place != self._song:
                hands.tap("p1_dr" if chosen.place < self._song else "p1_dl")
            elif chosen.joined and not chosen.mode_given and chosen.mode != "versus":
                hands.tap("p1_ur")
            else:
                hands.tap("p1_c")

    def _presses(self, stage: Stage) -> Iterator[tuple[int, str]]:
        """Plan the whole song, on its own clock."""
        mine = stage.seats[self._seat - 1] if self._seat <= len(stage.seats) else []
        for lane in mine:
            pad = stage.lanes.index(lane) + 1
            for step in lane.steps:
                if press := self._attempt(step, timed=stage.judge is TIMED):
                    time_us, panel = press
                    yield time_us + lane.offset_us, f"p{pad}_{PANELS[panel]}"

    def _attempt(self, step: Step, *, timed: bool) -> tuple[int, int] | None:
        """Decide when to press which panel for a step, if at all."""
        return step.time_us, step.panel


class FairBot(PerfectBot):
    """Is a little off the beat, and slips now and then: more often when the steps come fast."""

    def _attempt(self, step: Step, *, timed: bool) -> tuple[int, int] | None:
        random = self._random
        slips = 4 if step.leaves_us - step.arrives_us < 300_000 else 2
        if random.chance(slips if timed else 3 * slips, 100):
            wrong = (step.panel + random.between(1, 4)) % len(PANELS)
            return (step.time_us, wrong) if random.chance(1, 2) else None
        error_us = random.between(-35_000, 35_000) + random.between(-35_000, 35_000)
        # The classic judge counts nothing early, so a player learns to wait for the arrow.
        return step.time_us + error_us + (0 if timed else 70_000), step.panel
