"""The list of games, and each game's own page with its seats and controls."""

from functools import partial
from typing import Any

from duocade_engine.cabinet import requests
from duocade_engine.cabinet.menu import control_pages, name_pages, option_pages, score_pages
from duocade_engine.cabinet.menu.page import (
    HEADING,
    MenuContext,
    Opens,
    Page,
    Reason,
    Row,
    last_page,
    spoken,
    trouble,
)
from duocade_kit import Game, plain


def first(context: MenuContext, reason: Reason, place: int) -> Page:
    """Return the page that the menu opens on."""
    after: Opens = partial(games, context, place)
    if reason.trouble:
        return trouble(reason.trouble, reason.cause, after)
    if reason.then_again:
        after = partial(last_page, "", requests.Again())
    return name_pages.for_scores(context, context.games[place], reason.unnamed, after)


def games(context: MenuContext, cursor: int) -> Page:
    rows = [
        Row(
            each.title,
            partial(game, context, place),
            note=each.about,
            status=score_pages.best(context, each),
            place=place,
        )
        for place, each in enumerate(context.games)
    ]
    cabinet = partial(option_pages.cabinet, context, partial(games, context, len(rows)))
    rows.append(Row("Cabinet", cabinet, note="Volume and brightness"))
    if context.config.can_quit:
        rows.append(Row("Quit", partial(last_page, "Quit", requests.Quit()), note="Close Duocade"))
    return Page("opening", HEADING, rows, cursor)


def game(context: MenuContext, place: int) -> Page:
    shown, back = context.games[place], partial(game, context, place)
    context.library.prefetch([shown])  # another program may have changed its scores
    seats = [
        Row(
            f"P{number}",
            partial(_seat, context, shown, number, back),
            spoken(bot) or plain(context.seats.name_of(number)) or "Person",
            "Who plays?",
        )
        for number, bot in enumerate(context.seats.bots_for(shown) if shown.bots else (), 1)
    ]
    best = score_pages.best(context, shown)
    preset = spoken(context.preset_of(shown)) if shown.presets else ""
    play = partial(last_page, shown.title, requests.Play(shown))
    scores = partial(score_pages.scores, context, shown, back)
    rows = [
        Row("Play", play, preset, shown.about, best),
        *seats,
        Row(
            "Controls", partial(control_pages.controls, context, shown, back), note="What does what"
        ),
        Row("Scores", scores, note="Watch the best", status=best),
        Row("Options", partial(option_pages.game, context, shown, back), note="Change the game"),
        Row("Names", partial(name_pages.seats, context, shown, back), note="Who is playing?"),
        Row("Back", partial(games, context, place), note="Other games"),
    ]
    return Page("game", shown.title, rows)


def _seat(context: MenuContext, shown: Game[Any], number: int, back: Opens) -> Page:
    bots = ("", *shown.bots)
    rows = [
        Row(
            spoken(bot) or "Person",
            back,
            note="A bot plays" if bot else "You play",
            asks=requests.ChooseBot(shown, number, bot),
        )
        for bot in bots
    ]
    name = name_pages.seat_row(context, "Name", number, back)
    seated = context.seats.bots_for(shown)[number - 1]
    return Page("seat", f"Player {number}", [name, *rows], 1 + bots.index(seated))
