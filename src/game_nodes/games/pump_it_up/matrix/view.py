"""The screens before and after a song."""

from duocade_kit import (
    CYAN,
    GREEN,
    LARGE,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    Canvas,
    Screens,
    Strip,
    draw_pause,
)
from game_nodes.games.pump_it_up import wording
from game_nodes.games.pump_it_up.bests import board_of
from game_nodes.games.pump_it_up.calibration import COUNT_IN, Calibration
from game_nodes.games.pump_it_up.judges import CLASSIC
from game_nodes.games.pump_it_up.matrix.arrows import CENTRE, DL, DR, UL, UR
from game_nodes.games.pump_it_up.matrix.lettering import centre, flank, hint, paragraph
from game_nodes.games.pump_it_up.matrix.stage_view import SEAT_COLOURS, draw_stage
from game_nodes.games.pump_it_up.rules import PumpItUp
from game_nodes.games.pump_it_up.settings import Settings
from game_nodes.games.pump_it_up.sounds import CLICKS
from game_nodes.games.pump_it_up.stage import Stage

_RULE, _GREY = 0x303080, 0x909090


def draw(rules: PumpItUp, screens: Screens) -> None:
    matrix, age = screens.matrix, rules.tick - rules.shown_since
    if rules.stage and rules.over:
        _result(rules, rules.stage, matrix, age)
    elif rules.stage:
        draw_stage(rules.stage, matrix)
    elif rules.settings.calibration:
        _calibration(rules.settings.calibration, matrix, age)
    elif rules.phase == "setup":
        _setup(rules.settings, matrix, age)
    else:
        _selection(rules, matrix, age)
    draw_pause(screens)


def _selection(rules: PumpItUp, matrix: Canvas, age: int) -> None:
    chosen, judge = rules.selection, rules.settings.judge
    for x, word, colour in ((5, "PUMP", RED), (32, "IT", YELLOW), (47, "UP", 0x0080FF)):
        matrix.text(x, 0, word, colour, font=LARGE)
    matrix.fill(0, 8, matrix.width, 1, _RULE)
    flank(matrix, 16, DL, DR)
    paragraph(Strip(matrix, 6, 10, 52), 3, chosen.listing.title, WHITE, age)
    matrix.fill(0, 28, matrix.width, 1, _RULE)
    edition = chosen.edition
    if not edition:
        centre(matrix, 31, "Cannot play it:", RED)
        paragraph(Strip(matrix, 0, 39, 64), 4, chosen.listing.problem, YELLOW, age)
        return
    flank(matrix, 30, UL, UR)
    centre(matrix, 30, chosen.mode, YELLOW)
    Strip(matrix, 1, 37, 62).spread(wording.label(edition), judge.name, (GREEN, _GREY), age)
    notices = (
        "Dense: use timed" if edition.too_dense and judge is CLASSIC else "",
        wording.best(rules, board_of(edition, chosen.mode, judge.name)),
        "Player 2 ready" if chosen.joined else "",
    )
    centre(matrix, 44, wording.in_turn(notices, age), CYAN)
    hint(matrix, 52, (CENTRE,), "start")
    hint(matrix, 59, (UL, UR), "setup")


def _setup(settings: Settings, matrix: Canvas, age: int) -> None:
    flank(matrix, 1, DL, DR)
    matrix.text(32, 0, "SETUP", YELLOW, font=LARGE, align="centre")
    items = wording.setup_items(settings)
    matrix.text(0, 10 + 7 * settings.item, ">", GREEN)
    for row, (name, _) in enumerate(items):
        colour = GREEN if row == settings.item else _GREY
        Strip(matrix, 6, 10 + 7 * row, 58).write(name, colour, age)
    hint(matrix, 40, (CENTRE,), items[settings.item][1])
    matrix.fill(0, 48, matrix.width, 1, _RULE)
    if settings.failed:
        paragraph(Strip(matrix, 0, 51, 64), 2, "Too few steady taps", RED, age)
    else:
        _by_player(matrix, "offset", [f"{ms}ms" for ms in wording.offsets_ms(settings)])


def _calibration(calibration: Calibration, matrix: Canvas, age: int) -> None:
    click = calibration.click
    advice = "Listen to the beat" if click < COUNT_IN - 1 else "Tap any panel on every beat"
    paragraph(Strip(matrix, 4, 2, 56), 2, advice, WHITE, age)
    for beat in range(CLICKS):
        row, column = divmod(beat, 5)
        unlit = _RULE if beat > click else None
        matrix.sprite(11 + 9 * column, 18 + 7 * row, CENTRE, WHITE if beat == click else unlit)
    matrix.fill(0, 48, matrix.width, 1, _RULE)
    _by_player(matrix, "taps", [str(len(errors)) for errors in calibration.errors_us])


def _by_player(matrix: Canvas, what: str, values: list[str]) -> None:
    for row, (value, colour) in enumerate(zip(values, SEAT_COLOURS, strict=True)):
        Strip(matrix, 0, 51 + 7 * row, 64).spread(f"P{row + 1} {what}", value, (colour, WHITE))


def _result(rules: PumpItUp, stage: Stage, matrix: Canvas, age: int) -> None:
    scores = rules.scores()
    paragraph(Strip(matrix, 0, 1, 64), 2, rules.title, WHITE, age)
    matrix.fill(0, 14, matrix.width, 1, _RULE)
    if stage.mode == "versus":
        for row, (score, colour) in enumerate(zip(scores, SEAT_COLOURS, strict=True)):
            line = Strip(matrix, 4, 17 + 11 * row, 56, LARGE)
            line.spread(f"P{row + 1}", wording.percent(score), (colour, colour))
            _bar(matrix, line.y + 8, 1, score, colour)
        centre(matrix, 41, wording.outcome(rules))
    else:
        matrix.text(32, 18, wording.percent(scores[0]), YELLOW, font=LARGE, align="centre")
        _bar(matrix, 27, 3, scores[0], YELLOW)
        for row, tally in enumerate(wording.tallies(stage)):
            centre(matrix, 34 + 7 * row, tally, GREEN, age)
    if rules.new_best:
        centre(matrix, 49, "NEW BEST!", (CYAN, MAGENTA)[age // 30 % 2])
    else:
        centre(matrix, 49, wording.best(rules, rules.board), CYAN)
    hint(matrix, 58, (CENTRE,), "play again")


def _bar(matrix: Canvas, y: int, height: int, score: int, colour: int) -> None:
    matrix.fill(4, y, 56, height, _RULE)
    matrix.fill(4, y, 56 * score // 1000, height, colour)
