"""The screen during a song."""

from duocade_kit import TextLcd
from game_nodes.games.pump_it_up.chart import panels_of
from game_nodes.games.pump_it_up.glyphs import ARROWS, BAD, GOOD
from game_nodes.games.pump_it_up.stage import Stage
from game_nodes.games.pump_it_up.wording import COMBO_SHOWN_FROM, LEANS, is_counting_in, percent

LANE_COLUMNS = (1, 14)
_MIDDLE, _MIDDLE_WIDTH = 7, 6
_VERDICT_SHOWN_US = 300_000


def draw_stage(stage: Stage, lcd: TextLcd) -> None:
    cells = [[" "] * lcd.columns for _ in range(lcd.rows)]
    for left in LANE_COLUMNS:
        cells[1][left - 1], cells[1][left + len(ARROWS)] = "[", "]"
    for left, lane, source in zip(LANE_COLUMNS, stage.lanes, stage.sources, strict=False):
        for panel, verdict in enumerate(lane.verdicts):
            if verdict and stage.now_us - verdict.given_us < _VERDICT_SHOWN_US:
                cells[0][left + panel] = GOOD if verdict.good else BAD
        for row, bits in enumerate(stage.scroll.visible(), 1):
            for panel in panels_of(bits, source):
                cells[row][left + panel] = ARROWS[panel]
    for row, text in enumerate(_middle(stage)):
        cells[row][_MIDDLE : _MIDDLE + _MIDDLE_WIDTH] = text.ljust(_MIDDLE_WIDTH)
    for row, line in enumerate(cells):
        lcd.write(0, row, "".join(line))


def _middle(stage: Stage) -> list[str]:
    """Give the scores, the count-in, and a remark that points at each lane."""
    now_us, scores, combos, leans = stage.posted
    if len(scores) == 1:
        top = f"{percent(scores[0]):>6}"
    else:
        top = f"{scores[0] // 10:<3}{scores[1] // 10:>3}"
    remarks = [_remark(combo, lean) for combo, lean in zip(combos, leans, strict=True)]
    return [
        top,
        "READY!" if is_counting_in(stage, now_us) else "",
        remarks[0] and f"<{remarks[0]}",
        f"{remarks[1]:>5}>" if remarks[1:] and remarks[1] else "",
    ]


def _remark(combo: int, lean: int) -> str:
    if lean:
        return LEANS[lean]
    return f"x{min(combo, 9999)}" if combo >= COMBO_SHOWN_FROM else ""
