"""Whose a score is, and what a cabinet does about its players."""

from unittest.mock import Mock

import pytest

from duocade_app.bundle.manifest import Manifest
from duocade_engine.cabinet.menu.menu import DEAF_TICKS
from duocade_engine.cabinet.watching import Watching
from duocade_engine.controls import idle
from duocade_engine.controls.sources import Source
from duocade_engine.match import registry
from duocade_engine.messages.game import ReplayCommand
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import Event, Seat
from support.arcade import BUTTONS, ONE_ROUND, Arcade, phone
from support.bags import journal

COLORS = registry.find("colors")
TWO_ROUNDS = ("rounds=2", "reveal_seconds=1")


def card(arcade, seat, source, button="a"):
    arcade.until(lambda: arcade.rules.asked == seat)
    arcade.source = source
    arcade.tap(f"p{seat}_{button}")


def finish(arcade):
    """Return each stored score's seat, name and kind of player, in the order of play."""
    arcade.until(lambda: arcade.match.ending)
    arcade.close()
    scores = sorted(ScoreStore().scores(), key=lambda score: (score.began_us, score.seat))
    return [(score.seat, score.name, score.player) for score in scores]


def names(arcade):
    return [name for _, name, _ in finish(arcade)]


def test_phones_that_swap_seats_and_reset_get_their_own_scores():
    arcade, pairs = Arcade("colors", options=ONE_ROUND), ["AB", "BA", "CD", "EA"]
    for pair in pairs:
        for seat, name in enumerate(pair, 1):
            arcade.sit(seat, name)
        arcade.tap("reset")
        card(arcade, 1, phone(1))
        card(arcade, 2, phone(2))
        arcade.until(lambda: arcade.match.ending)
    assert names(arcade) == list("".join(pairs))


@pytest.mark.parametrize("then", ["Bob", ""], ids=["another sits down", "the player leaves"])
def test_the_last_reveal_is_too_late_to_win_or_lose_a_score(then):
    arcade = Arcade("colors", options=("rounds=1",))
    arcade.sit(1, "Ann")
    card(arcade, 1, phone(1), "b")
    card(arcade, 2, BUTTONS)
    arcade.sit(1, then)
    arcade.tap("p1_a")
    assert names(arcade) == ["Ann", ""]
    assert arcade.cabinet.state.seats() == (Seat("Ann"), Seat())


def test_a_seat_that_two_people_shared_is_nobodys():
    arcade = Arcade("colors", options=TWO_ROUNDS)
    for name in ("Ann", "Bob"):
        arcade.sit(1, name)
        card(arcade, 1, phone(1))
        arcade.sit(2, "Cy")
        card(arcade, 2, phone(2))
    assert names(arcade) == ["", "Cy"]


def test_a_visitor_who_only_sits_does_not_get_the_cabinet_players_score():
    arcade = Arcade("colors", options=ONE_ROUND)
    arcade.cabinet.seats.remember_name(1, "Kim")
    arcade.sit(1, "Bob")
    card(arcade, 1, BUTTONS)
    card(arcade, 2, BUTTONS)
    assert names(arcade) == ["Kim", ""]


@pytest.mark.parametrize("kind", ["script", "node:agent"])
def test_a_program_takes_no_remembered_name(kind):
    arcade = Arcade("colors", options=ONE_ROUND)
    for seat in (1, 2):
        arcade.cabinet.seats.remember_name(seat, "Kim")
    card(arcade, 1, Source("any", kind))
    card(arcade, 2, BUTTONS)
    assert finish(arcade) == [(1, "", kind), (2, "Kim", "person")]


def test_a_played_back_match_stores_no_score():
    arcade = Arcade("colors", options=ONE_ROUND)
    for seat in (1, 2):
        card(arcade, seat, Source("buttons", "playback"))
    assert finish(arcade) == []
    assert arcade.log[-1].endswith("; played back, so it is not ranked")


def test_a_visitor_gets_a_bots_seat_from_the_next_match_and_the_bot_returns_when_they_leave():
    arcade = Arcade("colors", options=TWO_ROUNDS, bots=["2=grudger"])
    arcade.sit(2, "Bob")
    assert arcade.match.seats[1] == Seat(kind="bot:grudger")
    arcade.tap("reset")
    assert arcade.match.seats[1] == Seat("Bob")
    card(arcade, 1, BUTTONS)
    card(arcade, 2, phone(2))
    arcade.sit(2, "")
    card(arcade, 1, BUTTONS)
    assert finish(arcade) == [(1, "", "person")]
    assert arcade.match.ending == "over"


def test_a_name_that_is_typed_after_a_match_goes_on_its_score():
    arcade = Arcade(options=ONE_ROUND)
    arcade.go_to("Colors", "Play")
    arcade.tap("start")
    card(arcade, 1, BUTTONS, "b")
    arcade.until(lambda: arcade.match.ending)
    arcade.tap("menu")
    arcade.wait(DEAF_TICKS)
    arcade.step(*(Event("text", ord(letter), 0) for letter in "Emma"))
    arcade.tap("start")
    assert names(arcade) == ["Emma"]


@pytest.mark.parametrize("in_bundle", [False, True])
def test_a_game_that_was_not_chosen_in_the_menu_asks_for_a_name_only_in_a_bundle(in_bundle):
    arcade = Arcade("colors", options=ONE_ROUND)
    if in_bundle:
        config = Manifest.config(Mock(preset="", options=ONE_ROUND), [COLORS], COLORS)
        arcade.cabinet.config = config
    arcade.tap("start")
    card(arcade, 1, BUTTONS, "b")
    card(arcade, 2, BUTTONS)
    arcade.until(lambda: arcade.match.ending)
    arcade.tap("menu")
    assert arcade.phase == ("name" if in_bundle else "opening")


@pytest.mark.parametrize("way", ["reset", "a long wait", "the menu"])
def test_every_pair_of_a_study_gets_the_chosen_seed(way, monkeypatch):
    monkeypatch.setattr(idle, "UNTOUCHED_TICKS", 60)
    arcade = Arcade("colors", seed=5, options=("study=pilot", "stop_chance=10%"))
    first = arcade.match
    if way == "reset":
        arcade.tap("p1_a", "reset")
    elif way == "the menu":
        arcade.tap("menu")
        arcade.go_to("Colors", "Play")
    arcade.until(lambda: arcade.match is not first)
    assert arcade.match.start.seed == first.start.seed == 5
    arcade.close()


def test_a_study_does_not_begin_until_it_can_be_recorded():
    arcade = Arcade("colors", options=("study=pilot",))
    arcade.cabinet.set_unsaved(True)
    arcade.tap("p1_a")
    assert (arcade.rules.down, "Cannot record" in arcade.draw().text.lines[0]) == ({}, True)
    assert "Check the disk" in arcade.draw().text.lines[1]
    assert arcade.warnings == ["the study waits, since it cannot be recorded"]
    arcade.cabinet.set_unsaved(False)
    arcade.tap("p1_a")
    assert list(arcade.rules.down) == [1]
    assert "duocade/stall" in [getattr(entry.body, "name", "") for entry in arcade.journal]
    arcade.cabinet.set_unsaved(True)
    arcade.until(lambda: "Not saved" in arcade.draw().text.lines[0])
    arcade.close()


def test_each_match_is_logged_with_its_result_as_it_ends():
    arcade = Arcade("colors", options=ONE_ROUND)
    arcade.play_colors("p1_b", "p2_a")
    result = f"score 10 to 0, seed 1, digest {arcade.match.summary().digest}"
    assert arcade.log == [f"match {arcade.match_id}: over; {result}"]
    arcade.close()


@pytest.mark.parametrize("game", ["menu", "colors"])
def test_a_journal_that_arrives_is_shown_stores_nothing_and_goes_back(game):
    entries, summary = journal(people=True, moves=[(5, "p1_b", 1), (9, "p2_a", 1)], rounds="1")
    arcade = Arcade(game)
    before = arcade.cabinet.state
    for entry in entries:
        arcade.cabinet.add_entry(entry)
    arcade.step()
    assert isinstance(arcade.cabinet.state, Watching)
    arcade.until(lambda: arcade.cabinet.state is before)
    arcade.close()
    assert f"score 10 to 0; digest {summary.digest}" in arcade.log[-1]
    assert ScoreStore().scores() == []
    assert entries[0].match_id not in {entry.match_id for entry in arcade.journal}


def test_a_journal_that_arrives_in_mid_match_is_passed_over():
    arcade = Arcade("colors")
    arcade.tap("p1_a")
    for entry in journal()[0]:
        arcade.cabinet.add_entry(entry)
    arcade.wait(2)
    assert arcade.cabinet.state is arcade.cabinet.played
    assert "a match is being played" in arcade.warnings[0]
    arcade.close()


def test_leaving_a_journal_that_arrived_also_leaves_those_that_wait_behind_it():
    arcade = Arcade()
    for entry in (*journal()[0], *journal()[0]):
        arcade.cabinet.add_entry(entry)
    arcade.wait(5)
    arcade.tap("menu")
    arcade.wait(5)
    assert arcade.phase == "opening"
    assert arcade.game == "menu"
    arcade.close()


def watching_ann_and_a_bot():
    """Return a cabinet that shows the first reveal of a match of Colors that has arrived."""
    played = Arcade("colors", options=TWO_ROUNDS, bots=("2=cooperator",))
    played.sit(1, "Ann")
    for _ in range(2):
        played.until(lambda: played.phase in ("opening", "playing"))
        card(played, 1, phone(1))
        played.until(lambda: played.phase in ("reveal", "over"))
    played.until(lambda: played.match.ending)
    arcade = Arcade(displays=("matrix",))
    for entry in played.journal:
        arcade.cabinet.add_entry(entry)
    arcade.until(lambda: arcade.phase == "reveal")
    return arcade


def test_a_bot_that_plays_on_after_a_take_over_is_still_named_at_the_end():
    arcade = watching_ann_and_a_bot()
    arcade.cabinet.steer(ReplayCommand("take_over"))
    arcade.until(lambda: arcade.cabinet.played and arcade.phase == "playing")
    card(arcade, 1, BUTTONS)
    arcade.until(lambda: arcade.match.ending)
    assert arcade.match.seats == (Seat(), Seat(kind="bot:cooperator"))


def test_a_replays_bar_leaves_the_players_names_whole():
    watching = watching_ann_and_a_bot().cabinet.state
    shown, played = watching.draw().matrix, watching.viewer.playback.match.draw().matrix
    below_bar = 8 * 64 * 3
    assert shown[:below_bar] != played[:below_bar]
    assert shown[below_bar:] == played[below_bar:]
