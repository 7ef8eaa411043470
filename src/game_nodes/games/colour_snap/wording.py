"""What the text LCD and the matrix both say, and when."""

from duocade_kit import ticks

from .pickers import DONE, ERASE, WHEEL, LevelPicker, NamePicker
from .rules import ColourSnap
from .table import Line

LEVELS = {1: "bold colours", 2: "faint ones too", 3: "close shades"}
PAGE_TICKS = ticks(ms=2500)
_KEYS = {DONE: "OK", ERASE: "DEL", " ": "_"}


def keys(picker: NamePicker) -> list[str]:
    """Name the key that a hold would take, and those that come after it."""
    return [_KEYS.get(key, key) for key in (WHEEL * 2)[picker.wheel :][:10]]


def name_hints(picker: NamePicker) -> tuple[str, ...]:
    """Name only what works: a keyboard's buttons type here, and a cabinet may have no stick."""
    return {"button": ("Tap:next", "Hold:take"), "stick": ("Up:take", "Down:erase")}.get(
        picker.using, ("Then press start",)
    )


def level_hints(picker: LevelPicker) -> tuple[str, ...]:
    return ("Tap:next", "Hold:ready") if picker.tapped else ("Then press start",)


def level_text(rules: ColourSnap) -> str:
    level = rules.level_picker.level
    return f"own colours, +{level}" if rules.own_colours else LEVELS[level]


def so_far(rules: ColourSnap, name: str) -> str:
    """Give a known player's points, or nothing."""
    line = rules.line_of(name)
    return f"{line.total} so far" if line else ""


def points(rules: ColourSnap, line: Line) -> str:
    return f"{float(line.per_round):.2f}" if rules.per_round else str(line.total)


def pages(rules: ColourSnap, lines_a_page: int) -> int:
    return -(-len(rules.table) // lines_a_page)


def page_after_match(rules: ColourSnap, lines_a_page: int) -> int | None:
    """Give None, for the result, for two pages' time, then each page, and so on round."""
    page = rules.age // PAGE_TICKS % (2 + pages(rules, lines_a_page)) - 2
    return page if page >= 0 else None
