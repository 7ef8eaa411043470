"""The screens before and after a song."""

import textwrap

from duocade_kit import Screens, TextLcd, plain, ticks
from game_nodes.games.pump_it_up import wording
from game_nodes.games.pump_it_up.bests import board_of
from game_nodes.games.pump_it_up.calibration import COUNT_IN, Calibration
from game_nodes.games.pump_it_up.glyphs import CENTRE, DL, DR, SHAPES, STAR, UL, UR
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.settings import Settings
from game_nodes.games.pump_it_up.sounds import CLICKS
from game_nodes.games.pump_it_up.stage import Stage
from game_nodes.games.pump_it_up.stage_view import draw_stage

_PAUSES = {"player": "PAUSED", "link": "CONTROLLER LINK LOST"}
_SLIDE = ticks(ms=250)


def draw(rules: PumpItUp, screens: Screens) -> None:
    lcd, age = screens.text, rules.tick - rules.shown_since
    lcd.define(SHAPES)
    if rules.stage and rules.over:
        _result(rules, rules.stage, lcd, age)
    elif rules.stage:
        draw_stage(rules.stage, lcd)
    elif rules.settings.calibration:
        _calibration(rules.settings.calibration, lcd)
    elif rules.phase == "setup":
        _setup(rules.settings, lcd)
    else:
        _selection(rules, lcd, age)
    if screens.paused:
        lcd.write(0, 0, _PAUSES[screens.paused].center(lcd.columns))


def _fitted(text: str, width: int, age: int) -> str:
    """Centre a text, or slide along one that is too long, with a rest at each end."""
    text, rest = plain(text), 5
    spare = len(text) - width
    if spare <= 0:
        return text.center(width)
    start = min(max(age // _SLIDE % (spare + 2 * rest) - rest, 0), spare)
    return text[start : start + width]


def _selection(rules: PumpItUp, lcd: TextLcd, age: int) -> None:
    chosen, judge = rules.selection, rules.settings.judge.name
    edition = chosen.edition
    lcd.write(0, 0, f"{DL}{_fitted(chosen.listing.title, 18, age)}{DR}")
    if not edition:
        lcd.centre(1, "cannot be played:")
        for row, line in enumerate(_page(chosen.listing.problem, lcd.columns, age), 2):
            lcd.write(0, row, line)
        return
    label = wording.label(edition)
    way = f"{chosen.mode}, {label}" if label else chosen.mode
    lcd.write(0, 1, f"{UL}{_fitted(way, 18, age)}{UR}")
    lcd.write(0, 2, f"{wording.best(rules, board_of(edition, chosen.mode, judge)):<13}{judge:>7}")
    notices = (
        "Too dense for an LCD" if edition.too_dense else "",
        f"{CENTRE} start    {UL}+{UR} setup",
        "Player 2 is ready" if chosen.joined else "",
    )
    lcd.centre(3, wording.in_turn(notices, age))


def _page(text: str, width: int, age: int) -> list[str]:
    """Give a long text two lines at a time, which is quicker to read than a slide."""
    return wording.page(textwrap.wrap(plain(text), width), 2, age)


def _setup(settings: Settings, lcd: TextLcd) -> None:
    first, second = wording.offsets_ms(settings)
    item, about = wording.setup_items(settings)[settings.item]
    lcd.write(0, 0, f"{DL}{item:^18}{DR}")
    lcd.centre(1, f"{CENTRE} {about}")
    if settings.failed:
        lcd.centre(2, "Too few steady taps")
    lcd.centre(3, f"P1 {first}  P2 {second} ms")


def _calibration(calibration: Calibration, lcd: TextLcd) -> None:
    click = calibration.click
    lcd.centre(0, "Listen to the beat" if click < COUNT_IN - 1 else "Tap on every beat")
    lcd.centre(1, "with any panel" if click >= COUNT_IN - 1 else "")
    lcd.write(0, 2, "".join(CENTRE if beat <= click else "." for beat in range(CLICKS)))
    first, second = map(len, calibration.errors_us)
    lcd.write(0, 3, f"P1 {first:<2}  taps   P2 {second:<2}")


def _result(rules: PumpItUp, stage: Stage, lcd: TextLcd, age: int) -> None:
    scores = [wording.percent(score) for score in rules.scores()]
    lcd.write(0, 0, _fitted(rules.title, lcd.columns, age))
    if stage.mode == "versus":
        lcd.write(0, 1, f"{'P1 ' + scores[0]:<10}{'P2 ' + scores[1]:>10}")
        lcd.centre(2, wording.outcome(rules))
    else:
        lcd.centre(1, scores[0])
        lcd.centre(2, wording.in_turn(wording.tallies(stage), age))
    best = f"{STAR} NEW BEST! {STAR}" if rules.new_best else wording.best(rules, rules.board)
    lcd.centre(3, wording.in_turn((best, f"{CENTRE} play again"), age))
