"""Whatever controls a cabinet has, as moves along a list and a press that selects."""

from collections.abc import Mapping

from duocade_kit import AXIS_CENTRE, AXIS_MAX, Tick, ticks

SELECT = ("start", "p1_a", "p1_c", "p2_c")
# One pin or key may be several buttons. Of those pressed at one moment, the first here counts.
MOVES = {
    **dict.fromkeys(SELECT, 0),
    **dict.fromkeys(("p1_dr", "p1_ur", "p2_dr", "p2_ur"), 1),
    **dict.fromkeys(("p1_dl", "p1_ul", "p2_dl", "p2_ul"), -1),
    **dict.fromkeys(("p2_a", "p1_b"), 1),
    "p2_b": -1,
}
STICK_WAYS = {"stick_x": 1, "stick_y": -1}  # right and down are onwards

PUSHED, LET_GO = 1000, 600  # counts from the centre; the gap keeps a noisy stick from stuttering
FIRST_REPEAT, REPEAT = ticks(ms=450), ticks(ms=180)
SETTLE_TICKS = ticks(ms=300)
COARSEST_NOTCH = 500


class Steering:
    def __init__(self, controls: Mapping[str, int]) -> None:
        self._leans = {axis: _lean(controls[axis], 0) for axis in STICK_WAYS}
        self._way, self._repeat_at = 0, 0
        self._notch_at = controls["dial"]
        self._dial_counts_from = SETTLE_TICKS  # a dial's first reading is not a turn

    def moves(self, tick: Tick, rows: int) -> int:
        """Give the rows by which to go on, or back if negative, in a list that goes round."""
        return _buttons(tick) + self._stick(tick) + self._dial(tick, rows)

    def _stick(self, tick: Tick) -> int:
        moved = 0
        for axis, value, _ in tick.events:
            if axis in STICK_WAYS:
                was_centred = not any(self._leans.values())
                before, lean = self._leans[axis], _lean(value, self._leans[axis])
                self._leans[axis] = lean
                # A push that strays into a diagonal is still one push.
                if lean and (was_centred or lean == -before):
                    self._way, self._repeat_at = lean * STICK_WAYS[axis], tick.number + FIRST_REPEAT
                    moved += self._way
        if not any(self._leans.values()):
            self._way = 0
        elif tick.number >= self._repeat_at:
            self._repeat_at = tick.number + REPEAT
            moved += self._way
        return moved

    def _dial(self, tick: Tick, rows: int) -> int:
        # One key or one stick may drive both `stick_x` and the dial, and must count only once.
        if self._leans["stick_x"] or any(
            axis == "stick_x" and abs(value - AXIS_CENTRE) > LET_GO
            for axis, value, _ in tick.events
        ):
            self._dial_counts_from = tick.number + SETTLE_TICKS
        if tick.number < self._dial_counts_from:
            self._notch_at = tick.controls["dial"]
        # Wherever it stands, every row lies somewhere between its two stops.
        notch = min(AXIS_MAX // (rows + 1), COARSEST_NOTCH)
        turned = int((tick.controls["dial"] - self._notch_at) / notch)
        self._notch_at += turned * notch
        return turned


def _buttons(tick: Tick) -> int:
    presses = tick.presses
    by_moment: dict[int, int] = {}
    for button, rows in MOVES.items():
        for press in presses:
            if press.control == button:
                by_moment.setdefault(press.stamp_us, rows)
    return sum(by_moment.values())


def _lean(value: int, before: int) -> int:
    offset = value - AXIS_CENTRE
    if abs(offset) >= PUSHED:
        return 1 if offset > 0 else -1
    return before if offset * before >= LET_GO else 0
