"""The setup screen: the judge, and each player's offset."""

from duocade_kit import Setup, Tick
from game_nodes.games.pump_it_up.calibration import MAX_OFFSET_US, Calibration
from game_nodes.games.pump_it_up.checked import numbers, require
from game_nodes.games.pump_it_up.judges import CLASSIC, JUDGES, TIMED
from game_nodes.games.pump_it_up.options import JUDGE
from game_nodes.games.pump_it_up.sounds import FINISH, MOVE, REFUSE

ITEMS = ("judge", "calibrate", "reset", "back")
_KEY = "offsets_us"


class Settings:
    def __init__(self, setup: Setup) -> None:
        self.judge = JUDGES[setup.option(JUDGE)]
        self.item = 0
        self.calibration: Calibration | None = None
        self.failed = False  # the calibration just ended had too few steady taps
        self.offsets_us = [0, 0]  # how late each player presses
        self._setup = setup
        self._loaded = False

    def load_offsets(self) -> None:
        """Read the saved offsets. A match that has no use for them never does."""
        if not self._loaded:
            saved, limit = self._setup.read(f"saved/{_KEY}") or [0, 0], MAX_OFFSET_US
            self.offsets_us = numbers(saved, "the calibration", low=-limit, high=limit, most=2)
            require(len(self.offsets_us) == 2, "the calibration")
            self._loaded = True

    def open(self) -> None:
        self.item, self.failed = 0, False
        self.load_offsets()

    def step(self, tick: Tick) -> bool:
        """Follow the panels, and tell whether the screen stays open."""
        if self.calibration:
            self._calibrate(self.calibration, tick)
        elif tick.pressed("p1_c", "start"):
            return self._choose(ITEMS[self.item], tick)
        elif turn := tick.pressed("p1_dr") - tick.pressed("p1_dl"):
            self.item, self.failed = (self.item + turn) % len(ITEMS), False
            tick.tone(MOVE)
        return True

    def _choose(self, item: str, tick: Tick) -> bool:
        tick.tone(MOVE)
        if item == "judge":
            self.judge = TIMED if self.judge is CLASSIC else CLASSIC
        elif item == "calibrate":
            self.calibration = Calibration(tick, self._setup.grace_us)
        elif item == "reset":
            self._keep([0, 0], tick)
        return item != "back"

    def _calibrate(self, calibration: Calibration, tick: Tick) -> None:
        calibration.step(tick)
        if not calibration.finished:
            return
        found = [calibration.offset_us(player) for player in (0, 1)]
        self.calibration, self.failed = None, found == [None, None]
        tick.play(None)
        tick.tone(REFUSE if self.failed else FINISH)
        if not self.failed:
            pairs = zip(self.offsets_us, found, strict=True)
            self._keep([old if new is None else new for old, new in pairs], tick)
            self.item = ITEMS.index("back")

    def _keep(self, offsets_us: list[int], tick: Tick) -> None:
        self.offsets_us = offsets_us
        tick.save(_KEY, offsets_us)
