from dataclasses import replace

import pytest
from hypothesis import given, settings

from duocade_engine.cabinet.steering import SETTLE_TICKS
from duocade_engine.match import registry
from duocade_engine.messages.cabinet import CabinetCommand
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import BUTTONS, BadInput, Event, ticks, time_of
from duocade_kit.stick import FIRST_REPEAT, REPEAT
from support.arcade import Arcade
from support.playing import mashing


def push(axis, value):
    return lambda arcade: (arcade.set(**{axis: value}), arcade.set(**{axis: 2048}))


def tap(button):
    return lambda arcade: arcade.tap(button)


def test_the_menu_is_asked_for_by_name_but_is_not_one_of_the_games():
    assert Arcade("Menu").game == "menu"
    with pytest.raises(BadInput, match="no game"):
        registry.find("menu")
    assert "menu" not in registry.names()


@pytest.mark.parametrize(
    ("onward", "select"),
    [
        (push("stick_y", 0), "p1_a"),
        (push("stick_x", 4095), "start"),
        (tap("p1_dr"), "p1_c"),
        (tap("p2_a"), "p1_a"),
        (tap("p1_b"), "p1_a"),
    ],
)
def test_any_cabinets_controls_choose_a_game_and_a_bot(onward, select):
    arcade = Arcade()
    arcade.cabinet.seats.choose_bots(registry.find("colors"), ["", ""])
    for moves in (4, 2, 3, 0):  # Colors, its second seat, the third bot, Play
        for _ in range(moves):
            onward(arcade)
        arcade.tap(select)
    assert (arcade.game, arcade.match.start.bots) == ("colors", ("", "defector"))


@pytest.mark.parametrize("back", [push("stick_y", 4095), push("stick_x", 0), tap("p1_dl")])
def test_going_back_from_the_first_game_comes_round_past_the_cabinet_to_the_last(back):
    arcade = Arcade()
    back(arcade)
    assert arcade.menu.page.row.label == "Cabinet"
    back(arcade)
    assert arcade.menu.preview.game.name == "colors"


@pytest.mark.parametrize("rest", [0, 1234, 4095])
def test_a_dial_reaches_every_row_of_the_longest_list_from_wherever_it_stands(rest):
    arcade = Arcade("colors")
    arcade.set(dial=rest)
    arcade.tap("menu", "p1_a", "p1_b", "p1_a")
    arcade.wait(SETTLE_TICKS)
    seen = set()
    for dial in (*range(rest, -1, -45), *range(0, 4096, 45)):
        arcade.set(dial=dial)
        seen.add(arcade.menu.page.cursor)
    assert seen == set(range(12))


def test_neither_a_dials_first_reading_nor_noise_moves_the_cursor():
    arcade = Arcade()
    arcade.set(dial=100)
    for beat in range(60):
        arcade.set(dial=100 + beat % 2 * 80, stick_y=2048 + beat % 2 * 500)
    assert arcade.heard == []


def test_a_key_that_drives_both_stick_and_dial_moves_once():
    arcade = Arcade()
    arcade.wait(SETTLE_TICKS)
    for dial in range(2100, 3600, 100):
        arcade.set(stick_x=4095, dial=dial)
    arcade.set(stick_x=2048)
    arcade.wait(60)
    assert arcade.menu.page.cursor == 1


def test_a_held_stick_repeats_and_a_diagonal_is_one_push():
    arcade = Arcade()
    arcade.set(stick_y=0, stick_x=4095)
    arcade.wait(FIRST_REPEAT - 1)
    assert arcade.menu.page.cursor == 1
    arcade.wait(REPEAT + 1)
    assert arcade.menu.page.cursor == 3


def test_seats_are_remembered_for_each_game_and_can_be_given_back():
    arcade = Arcade("colors", bots=("2=grudger",))
    arcade.tap("menu", "p2_a", "p2_a", "start", "start")
    assert (arcade.game, arcade.match.start.bots) == ("bow_and_arrow", ("",))
    arcade.tap("menu")
    arcade.go_to("Colors")
    assert arcade.rows[1:3] == [("P1", "Person"), ("P2", "Grudger")]
    for label in ("P2", "Person", "Play"):
        arcade.go_to(label)
    assert arcade.match.start.bots == ("", "")


def test_a_games_page_lists_its_controls_and_best_scores():
    made = [("Ann", 7, {}), ("Zoë", 12, {"rounds": "9"})]
    ScoreStore().add([Score(match_id="s", game="colour_snap", points=99, player="script")])
    ScoreStore().add(
        Score(match_id=name, game="colour_snap", name=name, points=points, options=options)
        for name, points, options in made
    )
    arcade = Arcade()
    arcade.go_to("Colour Snap")
    assert arcade.menu.page.row.status == "Best 7"
    arcade.go_to("Scores")
    assert arcade.rows == [("1. Ann (original)", "7"), ("1. Zoe (original)", "12*"), ("Back", "")]
    arcade.tap("p2_a")
    assert "rounds=9" in arcade.menu.page.row.note
    arcade.go_to("Back", "Controls")
    assert arcade.rows[:2] == [("P1 A", "blue snap"), ("P2 A", "red snap")]
    arcade.tap("p1_a")
    arcade.go_to("Back")
    assert (arcade.phase, arcade.menu.page.row.label) == ("opening", "Colour Snap")


def test_every_preview_is_in_play_at_once_and_only_the_menu_is_heard():
    arcade = Arcade()
    for name in registry.names():
        arcade.wait(20)
        match = arcade.menu.preview.match
        assert (match.game.name, all(match.start.bots)) == (name, True)
        assert match.rules.phase != "opening"
        before = match.ticks
        arcade.wait(120)
        assert match.ticks == before + 120
        arcade.tap("p2_a")
    assert arcade.heard == ["menu/move"] * 5


def test_a_preview_that_is_over_begins_again():
    arcade = Arcade("pump_it_up", options=("menu.idle_seconds=0",))
    arcade.tap("menu")
    first = arcade.menu.preview.match
    arcade.until(lambda: arcade.menu.preview.match is not first)
    assert (first.ending, arcade.phase) == ("over", "opening")


def test_an_idle_menu_demonstrates_each_game_and_keeps_nothing(data_home):
    arcade = Arcade(options=("idle_seconds=1", "demo_seconds=1"))
    arcade.wait(ticks(seconds=1) - 1)
    assert arcade.phase == "opening"
    shown = []
    for _ in range(6):
        arcade.wait(ticks(seconds=1))
        shown.append((arcade.phase, arcade.menu.preview.game.name))
    arcade.close()
    assert shown == [("demo", name) for name in (*registry.names(), "bow_and_arrow")]
    assert (arcade.journal, arcade.heard, data_home.exists()) == ([], [], False)


@pytest.mark.parametrize("button", BUTTONS)
def test_any_press_ends_a_demonstration_and_does_nothing_else(button):
    arcade = Arcade(options=("idle_seconds=0.2", "demo_seconds=1"))
    arcade.until(lambda: arcade.menu.place == 1)
    arcade.tap(button)
    assert (arcade.phase, arcade.menu.place, arcade.cabinet.state.status().paused) == (
        "opening",
        0,
        "",
    )


def test_a_game_that_cannot_begin_says_why_and_the_menu_goes_on():
    arcade = Arcade(options=("pump_it_up.song=nonesuch",))
    arcade.go_to("Pump It Up")
    arcade.go_to("Play")
    assert "nonesuch" in arcade.menu.page.row.note
    arcade.tap("p1_a")
    assert (arcade.phase, arcade.menu.page.row.label) == ("opening", "Pump It Up")


def test_only_games_that_the_cabinet_can_show_are_listed():
    arcade = Arcade(displays=("lcd", "colour_lamp"))
    assert arcade.rows == [("Space Invaders", ""), ("Colour Snap", ""), ("Cabinet", "")]


@pytest.mark.parametrize("own", ["lcd", "text"])
def test_the_list_stays_on_its_display_while_the_previews_change_on_the_matrix(own):
    arcade = Arcade(displays=(own, "matrix", "digits", "colour_lamp", "seat_lamps"))
    for _ in arcade.rows:
        frame, preview = arcade.draw(), arcade.menu.preview.match.draw()
        assert (frame.displays, frame.matrix) == ((own, "matrix"), preview.matrix)
        assert getattr(frame, own) != getattr(preview, own)
        arcade.tap("p2_a")


@pytest.mark.parametrize(
    ("display", "y", "title"),
    [
        ("lcd", 11, "Bow and Arrow"),
        ("lcd", 37, "Pump It Up"),
        ("lcd", 5, "DUOCADE"),
        ("lcd", 60, "DUOCADE"),
        ("matrix", 60, "Space Invaders"),
    ],
)
def test_a_click_opens_the_row_under_it_or_the_game_on_show(display, y, title):
    arcade = Arcade()
    arcade.tap("p2_a")
    arcade.command(CabinetCommand("click", y, display))
    arcade.step()
    assert arcade.menu.page.title == title


@pytest.mark.parametrize("gap_us", [0, 3000])
def test_presses_in_one_tick_are_taken_one_after_another(gap_us):
    arcade = Arcade()
    arcade.wait(5)
    stamps = (time_of(6) - gap_us * n for n in (3, 2, 1, 0))
    arcade.step(*map(Event, ["p1_a"] * 4, (1, 0, 1, 0), stamps))
    arcade.step()
    assert arcade.game == "bow_and_arrow"


@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_no_control_is_explained_by_its_own_name(name):
    arcade = Arcade(name)
    arcade.tap("menu", "p1_a")
    arcade.go_to("Controls")
    assert [label for label, use in arcade.rows if label.lower() == use.lower()] == []


@pytest.fixture(
    params=[
        ("matrix", "20x4", "bow_and_arrow"),
        ("lcd", "20x4", "space_invaders"),
        ("text", "20x4", "pump_it_up"),
        ("text", "20x4", "colors"),
        ("text", "16x2", "colors"),
    ],
    ids="-".join,
)
def single(request, monkeypatch):
    """Make cabinets that have one display, and two games for it."""
    display, size, name = request.param
    game = replace(registry.find(name), displays=(display,))
    monkeypatch.setattr(registry, "each_game", lambda: [game, replace(game, title="龍 " * 30)])
    return lambda: Arcade(displays=(display,), text_size=size, options=("idle_seconds=0.4",))


def test_on_a_single_display_every_row_of_every_page_looks_different(single):
    arcade, frames = single(), []
    for label in ("", "Controls", "Scores", "P1"):
        if label:
            arcade.tap("p1_a")
            if arcade.phase == "game" and label == "Controls":
                for _ in arcade.menu.page.rows:
                    frames.append(arcade.draw())
                    arcade.tap("p2_a")
            arcade.go_to(label)
        for _ in arcade.menu.page.rows:
            frames.append(arcade.draw())
            arcade.tap("p2_a")
    config = arcade.cabinet.config
    assert len(set(frames)) == len(frames)
    assert {frame.displays for frame in frames} == {config.displays}
    assert {(len(frame.text.lines[0]), len(frame.text.lines)) for frame in frames} == {
        config.text_size
    }


@settings(max_examples=3)
@given(moves=mashing(("stick_x", "dial", "p1_a", "p2_a", "menu", "link_lost"), size=16))
def test_no_mashing_draws_on_a_display_that_is_not_there(single, moves):
    arcade = single()
    displays = arcade.cabinet.config.displays
    for wait, control, value in moves:
        arcade.wait(wait)
        arcade.set(**{control: value})
        assert arcade.draw().displays == displays


def test_a_line_too_long_for_a_small_lcd_slides_to_its_end():
    arcade = Arcade(
        "colors", displays=("text", "digits", "seat_lamps", "colour_lamp"), text_size="16x2"
    )
    arcade.tap("menu")
    assert arcade.draw().text.lines[0] == "<    Colors    >"
    arcade.tap("p1_a", "p1_b", "p1_a")
    while not arcade.menu.page.row.label.startswith("Suspicious"):
        arcade.tap("p1_b")
    assert arcade.draw().text.lines == ("Player 1    6/12", ">Suspicious tit ")
    arcade.until(lambda: arcade.draw().text.lines[1] == ">ous tit for tat", limit=300)
    arcade.set(link_lost=1)
    assert arcade.draw().text.lines[1].strip() == "Link lost"
