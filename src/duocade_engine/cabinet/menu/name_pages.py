"""Giving a seat or a score a name: an earlier one, or one that is spelt out or typed."""

import string
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from duocade_engine.cabinet import requests
from duocade_engine.cabinet.menu.page import MenuContext, Opens, Page, Row
from duocade_engine.storage.scores.score import Score
from duocade_kit import Game, plain, player_key

LONGEST_SPELT = 12  # what fits a line of every display
MOST_EARLIER = 20
LETTERS = string.ascii_uppercase + string.digits + " -"
DONE, DELETE = "OK", "DEL"


class _Question(NamedTuple):
    title: str
    note: str
    request: Callable[[str], requests.Request]  # from the name that is given
    after: Opens

    def answer(self, label: str, name: str, note: str = "") -> Row:
        return Row(label, self.after, note=note or self.note, asks=self.request(name))


def seats(context: MenuContext, game: Game[Any], back: Opens, cursor: int = 0) -> Page:
    again = partial(seats, context, game, back, game.seats)
    rows = [seat_row(context, f"P{seat}", seat, again) for seat in range(1, game.seats + 1)]
    return Page("names", "Names", [*rows, Row("Back", back)], cursor)


def seat_row(context: MenuContext, label: str, seat: int, after: Opens) -> Row:
    """Return a row that shows a seat's name, and asks for another."""
    ask = _Question(f"Player {seat}", "Who is playing?", partial(requests.NameSeat, seat), after)
    name = plain(context.seats.name_of(seat)) or "No name"
    return Row(label, partial(_choose, context, ask), name, "It goes on the scores")


def for_scores(
    context: MenuContext, game: Game[Any], scores: Sequence[Score], after: Opens
) -> Page:
    """Ask for each score's name in turn."""
    if not scores:
        return after()
    score = scores[0]
    question = _Question(
        f"P{score.seat}: top ten!" if game.seats > 1 else "Top ten!",
        f"Who scored {game.shown_score(score.points)}?",
        partial(requests.NameScore, score.match_id, score.seat),
        partial(for_scores, context, game, scores[1:], after),
    )
    return _choose(context, question)


def _choose(context: MenuContext, question: _Question) -> Page:
    """Return the list of earlier names. Typing on it begins a new name."""
    earlier: dict[str, str] = {}
    for name in filter(None, (*context.preferences.names, *context.library.names())):
        earlier.setdefault(player_key(name), name)
    rows = [
        Row("New name", partial(_spell, question, "", 0), note=question.note),
        *(question.answer(plain(name), name) for name in [*earlier.values()][:MOST_EARLIER]),
        question.answer("No name", ""),
    ]
    return Page("name", question.title, rows, typed=partial(_type, question, ""))


def _spell(question: _Question, spelt: str, cursor: int) -> Page:
    """Return the page that spells a name. Its list wraps, so OK is one step back from A."""
    rows = [
        Row(letter, partial(_type, question, spelt, letter, place), note="Press: add it")
        for place, letter in enumerate(LETTERS)
    ]
    delete = partial(_type, question, spelt, "\b", len(rows))
    rows.append(Row(DELETE, delete, note="Press: delete one"))
    rows.append(question.answer(DONE, spelt.strip(), "Press: finish"))
    typed = partial(_type, question, spelt)
    return Page("spelling", question.title, rows, cursor, spelt=spelt, typed=typed)


def _type(question: _Question, name: str, text: str, cursor: int = len(LETTERS) + 1) -> Page:
    for character in text:
        if character == "\b":
            name = name[:-1]
        elif character.isprintable():
            name = (name + character).lstrip()[:LONGEST_SPELT]
    return _spell(question, name, cursor)
