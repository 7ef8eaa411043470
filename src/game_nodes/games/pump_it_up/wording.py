"""What the text LCD and the matrix both say."""

from collections.abc import Sequence

from duocade_kit import ticks
from game_nodes.games.pump_it_up.judges import TIMED
from game_nodes.games.pump_it_up.listing import Edition
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.settings import Settings
from game_nodes.games.pump_it_up.shipped import BY_NAME
from game_nodes.games.pump_it_up.stage import Stage

LEANS = {-1: "EARLY", 1: "LATE"}
COMBO_SHOWN_FROM = 5
_TURN = ticks(seconds=2)


def in_turn(texts: Sequence[str], age: int) -> str:
    said = [text for text in texts if text]
    return said[age // _TURN % len(said)]


def page(lines: Sequence[str], room: int, age: int) -> list[str]:
    """Give as many of a text's lines as there is room for. Each two lines add a turn's wait."""
    pages = max(-(-len(lines) // room), 1)
    first = age // (_TURN * room // 2) % pages * room
    return list(lines[first : first + room])


def percent(score: int) -> str:
    return f"{score // 10}.{score % 10}%"


def best(rules: PumpItUp, board: str) -> str:
    return f"Best {percent(rules.bests[board])}" if board in rules.bests else "No best yet"


def label(edition: Edition) -> str:
    shipped = BY_NAME.get(edition.key)
    return f"level {shipped.level}" if shipped else edition.label


def setup_items(settings: Settings) -> list[tuple[str, str]]:
    """Give each item's name, and what choosing it does."""
    return [
        (f"Judge: {settings.judge.name}", "switch"),
        ("Calibrate", "tap along"),
        ("Reset offsets", "set both to 0"),
        ("Back to songs", "go back"),
    ]


def offsets_ms(settings: Settings) -> list[str]:
    return [f"{round(offset_us / 1000):+}" for offset_us in settings.offsets_us]


def is_counting_in(stage: Stage, now_us: int) -> bool:
    return now_us < stage.chart.rows[0].time_us - 500_000


def outcome(rules: PumpItUp) -> str:
    return f"Player {rules.winner} wins!" if rules.winner else "It's a tie!"


def tallies(stage: Stage) -> list[str]:
    lanes = stage.lanes
    hits, steps = sum(lane.hits for lane in lanes), sum(len(lane.steps) for lane in lanes)
    early, late = sum(lane.early for lane in lanes), sum(lane.late for lane in lanes)
    return [f"{hits} of {steps} hit", f"{early} early, {late} late" if stage.judge is TIMED else ""]
