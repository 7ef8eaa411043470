import pytest

from duocade_engine.cabinet.menu.menu import DEAF_TICKS
from duocade_engine.controls.sources import Source
from duocade_engine.messages.cabinet import CabinetCommand
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import Event
from support.arcade import Arcade


def score_and_leave(arcade, button):
    arcade.go_to("Play")
    arcade.tap("p1_b", "p1_b", "p1_b", button)
    arcade.wait(DEAF_TICKS)


def is_typing(arcade):
    return "text" in arcade.cabinet.state.info(()).controls


def names(arcade):
    return [arcade.cabinet.seats.name_of(seat) for seat in (1, 2)]


def stored_names(arcade):
    arcade.close()
    return [score.name for score in ScoreStore().scores()]


def test_a_top_score_asks_for_a_name_and_then_plays_again_under_it(cabinet):
    arcade = cabinet()
    score_and_leave(arcade, "start")
    assert (arcade.phase, arcade.menu.page.row.note) == ("name", "Who scored 6?")
    arcade.go_to("New name", "B", "O", "X", "DEL", "OK")
    assert arcade.game == "counter"
    arcade.tap("p1_b", "p1_b", "p1_b", "start")
    assert arcade.game == "counter"
    assert stored_names(arcade) == ["BO", "BO"]
    arcade = cabinet()
    arcade.go_to("Scores")
    assert arcade.rows[:2] == [("1. BO", "6"), ("2. BO", "6")]
    assert names(arcade) == ["BO", ""]


def test_a_name_can_be_typed_and_start_then_takes_it(cabinet):
    arcade = cabinet()
    score_and_leave(arcade, "menu")
    arcade.go_to("New name")
    assert is_typing(arcade)
    arcade.step(*(Event("text", ord(character)) for character in "  Zoex\b\b\u00eb\x07"))
    arcade.tap("start")
    assert (arcade.phase, is_typing(arcade)) == ("opening", False)
    assert stored_names(arcade) == ["Zo\u00eb"]


@pytest.mark.parametrize("name", ["Sam", "Emma"])
def test_typing_at_the_question_begins_the_name(cabinet, name):
    arcade = cabinet()
    score_and_leave(arcade, "menu")
    assert is_typing(arcade)  # or else a keyboard would send S, A and E as buttons
    for letter in name:
        arcade.step(Event("text", ord(letter)))
    arcade.tap("start")
    assert stored_names(arcade) == [name]


def test_space_still_selects_at_the_question(cabinet):
    arcade = cabinet()
    score_and_leave(arcade, "menu")
    arcade.tap("p2_b")
    arcade.step(Event("text", ord(" ")))
    assert (arcade.phase, stored_names(arcade)) == ("opening", [""])


def test_presses_that_run_on_from_the_match_answer_nothing(cabinet):
    arcade = cabinet()
    arcade.go_to("Play")
    arcade.tap("p1_b", "p1_b", "p1_b", "start", "p1_a", "p1_a", "start")
    assert arcade.phase == "name"
    arcade.tap("menu", "p1_a", "p1_a")
    assert (arcade.game, stored_names(arcade)) == ("counter", [""])


def test_an_earlier_name_is_picked_from_a_list_and_can_be_given_up(cabinet):
    ScoreStore().add([Score(match_id="a", game="colors", name="Ann", points=1)])
    arcade = cabinet()
    arcade.go_to("Names", "P1", "Ann")
    assert arcade.rows[0] == ("P1", "Ann")
    arcade.go_to("P1", "No name", "Back")
    score_and_leave(arcade, "menu")
    arcade.go_to("No name")
    assert stored_names(arcade) == ["Ann", ""]


def test_no_name_is_asked_for_outside_the_top_ten_or_in_a_game_opened_by_command(cabinet):
    ScoreStore().add(
        Score(match_id=str(n), game="counter", board="arcade", points=6) for n in range(10)
    )
    arcade = cabinet()
    score_and_leave(arcade, "start")
    assert arcade.game == "counter"
    arcade.select(arcade.match.game)
    arcade.tap("p1_b", "p1_b", "p1_b", "start")
    assert (arcade.game, arcade.match.ending) == ("counter", None)


def test_a_visitors_name_goes_on_the_score_and_is_not_remembered(cabinet):
    arcade = cabinet()
    for seat, name in ((1, " Bo, Jr "), (1, "a\nb"), (0, "x"), (3, "x")):
        arcade.command(CabinetCommand("name", seat, name))
    arcade.source = Source("web", phone=1)
    score_and_leave(arcade, "menu")
    assert (arcade.phase, stored_names(arcade)) == ("opening", ["Bo, Jr"])
    assert names(cabinet()) == ["", ""]


def test_a_game_is_told_the_seats_names():
    arcade = Arcade()
    arcade.cabinet.seats.choose_bots(arcade.cabinet.config.find("colour_snap"), ["", ""])
    arcade.go_to(
        "Colour Snap", "Names", "P1", "New", "A", "OK", "P2", "New", "B", "OK", "Back", "Play"
    )
    assert [seat.name for seat in arcade.match.seats] == ["A", "B"]


def test_a_visitor_in_seat_2_takes_the_bots_place():
    arcade = Arcade()
    arcade.command(CabinetCommand("name", 2, "Bo"))
    arcade.go_to("Colors", "Play")
    assert arcade.match.start.bots == ("", "")


def test_the_next_player_changes_the_name_on_the_seats_own_page():
    arcade = Arcade("colors")
    arcade.cabinet.seats.remember_name(1, "Ann")
    arcade.tap("menu", "p1_a")
    arcade.go_to("P1")
    assert arcade.rows[:2] == [("Name", "Ann"), ("Person", "")]
    assert arcade.menu.page.row.label == "Person"
    arcade.go_to("Name", "New name", "B", "O", "OK")
    assert (arcade.phase, dict(arcade.rows)["P1"]) == ("game", "BO")


@pytest.mark.parametrize("keyboard", [(), ("text",)])
def test_only_a_cabinet_with_a_keyboard_offers_to_type_a_name(keyboard):
    arcade = Arcade(controls=("p1_a", "p2_a", *keyboard))
    arcade.go_to("Colors", "P1", "Name")
    assert ("text" in arcade.menu.info(()).controls) == bool(keyboard)
