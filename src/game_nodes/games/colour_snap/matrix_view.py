"""The whole game on the 64x64 matrix, with a swatch for the lamp."""

from duocade_kit import (
    BLACK,
    CYAN,
    GREEN,
    LARGE,
    MAGENTA,
    SMALL,
    WHITE,
    YELLOW,
    Canvas,
    Screens,
    Strip,
    draw_invitation,
    draw_pause,
    plain,
)

from .deck import strengths
from .pickers import LevelPicker, NamePicker
from .play import Play, Stage
from .rules import ColourSnap
from .seats import SIDES
from .wording import LEVELS, PAGE_TICKS, keys, page_after_match, pages, points

# Even steps, as both of the panel's libraries correct for the eye.
BRIGHTNESS = (0, 85, 170, 255)
INKS = (0x2070FF, 0xFF2020)  # blue's and red's
GREY, FRAME = 0xA0A0A0, 0x404040
RAINBOW = (INKS[1], YELLOW, GREEN, CYAN, INKS[0], MAGENTA)
PAGE_LINES = 5


def draw(rules: ColourSnap, screens: Screens) -> None:
    matrix = screens.matrix
    match rules.phase:
        case "opening":
            _opening(matrix, rules)
        case "names":
            _name(matrix, rules.name_picker, rules.age)
        case "level":
            _level(matrix, rules.level_picker)
        case "playing" if rules.play:
            _playing(matrix, rules, rules.play)
        case "over":
            _over(matrix, rules)
    draw_pause(screens)


def _opening(matrix: Canvas, rules: ColourSnap) -> None:
    if rules.table:
        _table(matrix, rules, rules.age // PAGE_TICKS % pages(rules, PAGE_LINES))
        return
    for place, letter in enumerate("COLOUR"):
        matrix.text(12 + 7 * place, 2, letter, RAINBOW[place], font=LARGE)
    _centre(matrix, 11, "SNAP", large=True)
    for place, colour in enumerate((MAGENTA, CYAN, YELLOW, GREEN, GREEN)):
        shown = place <= rules.age // 30 % 8
        (matrix.fill if shown else matrix.outline)(5 + 11 * place, 22, 9, 9, colour)
    _centre(matrix, 35, "Same one twice?", GREY)
    _centre(matrix, 42, "Hit your button!", GREY)
    draw_invitation(
        matrix, 55, rules.age, "Get ready" if rules.names and rules.level else "Press start"
    )


def _name(matrix: Canvas, picker: NamePicker, age: int) -> None:
    ink = INKS[picker.side]
    _centre(matrix, 1, SIDES[picker.side].upper(), ink, large=True)
    _centre(matrix, 11, "Your name?")
    typed = plain(picker.text)[-9:]
    matrix.text(2, 20, typed, font=LARGE)
    if age % 40 < 28:
        matrix.fill(2 + 6 * len(typed), 20, 5, 7, ink)
    matrix.fill(1, 29, 62, 1, ink)
    first, *coming = keys(picker)
    matrix.outline(0, 33, 23, 13, YELLOW)
    matrix.text(11, 36, first, YELLOW, font=LARGE, align="centre")
    while SMALL.width(" ".join(coming)) > 39:
        coming.pop()
    matrix.text(25, 37, " ".join(coming), GREY)
    _thumb_hints(matrix, "take")


def _level(matrix: Canvas, picker: LevelPicker) -> None:
    _centre(matrix, 1, "Which level?")
    for level in LEVELS:
        x, chosen = 17 * level - 9, level == picker.level
        (matrix.fill if chosen else matrix.outline)(x, 10, 13, 13, YELLOW if chosen else FRAME)
        matrix.text(x + 4, 13, str(level), BLACK if chosen else GREY, font=LARGE)
    _centre(matrix, 26, LEVELS[picker.level], YELLOW)
    for side, ready in enumerate(picker.ready):
        state, colour = ("ready", GREEN) if ready else ("...", GREY)
        Strip(matrix, 10, 35 + 7 * side, 44).spread(SIDES[side], state, (INKS[side], colour))
    _thumb_hints(matrix, "ready")


def _thumb_hints(matrix: Canvas, hold: str) -> None:
    for y, press, does in ((51, "Tap", "next"), (58, "Hold", hold)):
        Strip(matrix, 10, y, 44).spread(press, does, (WHITE, GREY))


def _playing(matrix: Canvas, rules: ColourSnap, play: Play) -> None:
    progress = f"Round {play.round}/{play.rounds}"
    Strip(matrix, 1, 0, 62).spread(progress, f"Lv {play.level}", (GREY, GREY))
    _scores(matrix, rules, 52)
    called = play.caller if play.stage is not Stage.WAIT else None
    matrix.outline(0, 6, 64, 44, FRAME if called is None else INKS[called])
    if called is None:
        matrix.fill(2, 8, 60, 40, _shade(play.lamp))
    elif play.stage is Stage.CALLED:
        _centre(matrix, 14, SIDES[called].upper(), INKS[called], large=True)
        _centre(matrix, 24, "SNAP!", large=True)
        _centre(matrix, 37, f"{play.race.reaction_us(called) // 1000} ms", GREY)
    else:
        _verdict(matrix, play, called)


def _verdict(matrix: Canvas, play: Play, side: int) -> None:
    """Compare the two colours. Where a lamp must take them in turn, here they are side by side."""
    right = play.deck.repeated
    if play.stage is Stage.COMPARE:
        matrix.fill(2, 8, 29, 22, _shade(play.deck.previous))
        matrix.fill(33, 8, 29, 22, _shade(play.deck.colour))
    y = 33 if play.stage is Stage.COMPARE else 20
    _centre(matrix, y, f"{SIDES[side]} is", INKS[side])
    said = f"RIGHT +{play.level}" if right else f"WRONG -{play.level}"
    _centre(matrix, y + 7, said, GREEN if right else YELLOW, large=True)


def _over(matrix: Canvas, rules: ColourSnap) -> None:
    page = page_after_match(rules, PAGE_LINES)
    if page is not None:
        _table(matrix, rules, page)
        return
    # The winner's colour runs round the result, and in a draw both do.
    inks = (INKS[rules.winner - 1], BLACK) if rules.winner else INKS
    for place in range(16):
        for y in (0, 30):
            matrix.fill(4 * place, y, 4, 3, inks[(place + rules.age // 20) % 2])
    if rules.winner:
        winner = Strip(matrix, 1, 8, 62, LARGE)
        winner.write(rules.names[rules.winner - 1], inks[0], rules.age, centred=True)
    _centre(matrix, *((19, "WINS!") if rules.winner else (13, "A DRAW!")), large=True)
    _scores(matrix, rules, 38)
    draw_invitation(matrix, 57, rules.age)


def _scores(matrix: Canvas, rules: ColourSnap, y: int) -> None:
    for side, (name, score) in enumerate(zip(rules.names, rules.scores(), strict=True)):
        Strip(matrix, 1, y + 7 * side, 62).spread(name, str(score), (INKS[side], WHITE), rules.age)


def _table(matrix: Canvas, rules: ColourSnap, page: int) -> None:
    for place, letter in enumerate("SNAP"):
        matrix.text(1 + 6 * place, 1, letter, RAINBOW[place], font=LARGE)
    matrix.text(63, 3, "a round" if rules.per_round else "total", GREY, align="right")
    matrix.fill(0, 10, 64, 1, FRAME)
    first = page * PAGE_LINES
    lines = rules.table[first : first + PAGE_LINES]
    indent = SMALL.width(str(first + len(lines))) + 3
    for row, line in enumerate(lines):
        y, ink = 13 + 7 * row, WHITE if first + row else YELLOW
        matrix.text(indent - 2, y, str(first + row + 1), GREY, align="right")
        name = Strip(matrix, indent, y, 63 - indent)
        name.spread(line.name, points(rules, line), (ink, CYAN), rules.age % PAGE_TICKS)
    matrix.fill(0, 48, 64, 1, FRAME)
    for side, does in enumerate(("play", "sort")):
        Strip(matrix, 12, 51 + 7 * side, 40).spread(SIDES[side], does, (INKS[side], WHITE))


def _shade(colour: int) -> int:
    red, green, blue = (BRIGHTNESS[strength] for strength in strengths(colour))
    return red << 16 | green << 8 | blue


def _centre(matrix: Canvas, y: int, text: str, ink: int = WHITE, *, large: bool = False) -> None:
    matrix.text(32, y, text, ink, font=LARGE if large else SMALL, align="centre")
