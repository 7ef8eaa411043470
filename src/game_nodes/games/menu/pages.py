"""What the menu says, as lists that any display can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from duocade_engine.menu_state import Leaders, MenuState
from duocade_engine.scores.score import Score
from duocade_kit import Game, plain

HEADING = "DUOCADE"
LEADERS_OF_MANY_BOARDS = 3
MOST_SCORES = 30
_CONTROLS = {"stick_x": "Stick x", "stick_y": "Stick", "dip": "DIP", "text": "Keys"}


class MenuItem(NamedTuple):
    label: str
    value: str = ""
    note: str = ""  # a line that is shown while the cursor is here
    status: str = ""  # a word or two, likewise
    opens: str = "game"  # the phase to which a press here leads


@dataclass(frozen=True)
class Page:
    title: str
    rows: Sequence[MenuItem]


def games(state: MenuState) -> Page:
    rows = [
        MenuItem(game.title, note=game.about, status=_best(game, state.leaders(game.name)))
        for game in state.games
    ]
    return Page(HEADING, rows)


def game(state: MenuState) -> Page:
    """The seats follow the first row, so that a seat's number is its row."""
    chosen = state.game
    seats = [
        MenuItem(f"P{seat}", _spoken(bot or "person"), "A person or a bot?", opens="seat")
        for seat, bot in enumerate(state.seats if chosen.bots else (), 1)
    ]
    best = _best(chosen, state.leaders(chosen.name))
    rows = [
        MenuItem("Play", note=chosen.about, status=best, opens="chosen"),
        *seats,
        MenuItem("Controls", note="What does what", opens="controls"),
        MenuItem("Scores", note="The best so far", status=best, opens="scores"),
        MenuItem("Back", note="Other games", opens="opening"),
    ]
    return Page(chosen.title, rows)


def seat(chosen: Game[Any], number: int) -> Page:
    bots = [MenuItem(_spoken(bot), note="A bot plays") for bot in chosen.bots]
    return Page(f"Player {number}", [MenuItem("Person", note="You play"), *bots])


def controls(chosen: Game[Any]) -> Page:
    """Seats with the same controls share their rows."""
    first, second = (
        {name[3:]: use for name, use in chosen.controls.items() if name.startswith(prefix)}
        for prefix in ("p1_", "p2_")
    )
    shared = not second or first == second
    rows = {}
    for name, use in {
        **chosen.controls,
        "pause": "pause",
        "reset": "again",
        "menu": "leave",
    }.items():
        label = _CONTROLS.get(name, name.capitalize())
        if name.startswith(("p1_", "p2_")):
            label = name[3:].upper() if shared else name.upper().replace("_", " ")
        rows[label] = MenuItem(label, use, "Press: back")
    return Page("Controls", list(rows.values()))


def scores(chosen: Game[Any], leaders: Leaders) -> Page:
    most = None if len(leaders) == 1 else LEADERS_OF_MANY_BOARDS
    rows = [
        _score(chosen, score, place)
        for board in sorted(leaders)
        for place, score in enumerate(leaders[board][:most], 1)
    ]
    return Page("Scores", rows[:MOST_SCORES] or [MenuItem("No scores yet", note="Be the first!")])


def demonstration(shown: Game[Any], leaders: Leaders) -> Page:
    return Page(shown.title, scores(shown, leaders).rows)


def trouble(why: str, *, crashed: bool) -> Page:
    return Page(
        "Sorry",
        [MenuItem("It crashed" if crashed else "Cannot begin", note=plain(why), opens="opening")],
    )


def _score(chosen: Game[Any], score: Score, place: int) -> MenuItem:
    day = f"{score.began:%b} {score.began.day}"
    label = " ".join(filter(None, (plain(score.name), _spoken(score.board)))) or day
    note = ", ".join((f"{day} {score.began:%Y}", *score.terms(chosen)))
    return MenuItem(f"{place}. {label}", _points(chosen, score), plain(note))


def _best(chosen: Game[Any], leaders: Leaders) -> str:
    """Give the record on the standard board, or else on any."""
    tops = leaders.get("") or [top[0] for top in leaders.values()]
    return f"Best {_points(chosen, max(tops, key=lambda score: score.points))}" if tops else ""


def _points(chosen: Game[Any], score: Score) -> str:
    return f"{chosen.shown_score(score.points)}{'*' if score.terms(chosen) else ''}"


def _spoken(name: str) -> str:
    return plain(name).replace("_", " ").capitalize()
