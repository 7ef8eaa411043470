from dataclasses import replace

import pygame
import pytest

from display_nodes.window.draw.bars import Header, hints_of
from duocade_engine.messages.game import ReplayCommand, ReplayState
from game_nodes.games.bow_and_arrow import GAME as BOW
from game_nodes.games.colour_snap import GAME as SNAP
from game_nodes.games.space_invaders import GAME as INVADERS
from support.windows import pixels, places

PIXEL = 34  # counts of the dial


def ask_for_a_name(visitor):
    visitor.window.describe(replace(visitor.scene.info, controls=SNAP.controls))
    visitor.window.draw()


def test_nothing_is_reported_until_it_is_moved(visit):
    visitor = visit(INVADERS)
    assert visitor.reports == []
    visitor.hold("space")
    assert visitor.values == {"p1_a": 1}


def test_a_press_and_release_in_one_pump_are_both_reported_with_its_stamp(visit):
    visitor = visit(BOW)
    stamp = visitor.now_us + 2000
    visitor.tap("space")
    assert visitor.reports == [({"p1_a": 1}, stamp, ""), ({}, stamp, "")]


def test_a_button_is_down_while_any_of_its_keys_is(visit):
    visitor = visit(BOW)
    visitor.hold("space", "a")
    visitor.release("space")
    assert visitor.values == {"p1_a": 1}
    visitor.release("a")
    assert visitor.values == {}


def test_one_key_may_drive_several_controls(visit):
    visitor = visit(BOW, {"keys.p1_a": "x", "keys.p2_b": "X"})
    visitor.hold("x", "space")
    assert visitor.values == {"p1_a": 1, "p2_b": 1}


def test_arrows_push_the_stick_and_leave_a_dial_that_the_game_lacks(visit):
    visitor = visit(BOW)
    visitor.hold("up", "left")
    assert visitor.values == {"stick_x": 0, "stick_y": 4095}
    visitor.hold("down")
    visitor.release("left")
    assert visitor.values == {"stick_x": 2048, "stick_y": 2048}


def test_losing_the_focus_releases_the_keys(visit):
    visitor = visit(BOW)
    visitor.hold("space", "down")
    visitor.post(pygame.WINDOWFOCUSLOST)
    assert visitor.values == {"stick_y": 2048}


def test_a_key_does_not_light_its_button_until_the_game_sees_it(visit):
    visitor = visit(BOW)
    before = pixels(pygame.display.get_surface())
    visitor.hold("space")
    visitor.window.draw()
    assert pixels(pygame.display.get_surface()) == before


def test_a_tap_turns_the_dial_a_little_from_where_the_game_has_it(visit):
    visitor = visit(INVADERS)
    visitor.scene.controls = {"dial": 1000}
    visitor.tap("right", ms=60)
    first = visitor.values["dial"]
    assert PIXEL <= first - 1000 <= 4 * PIXEL
    visitor.tap("right")  # before the game has told of the first
    assert visitor.values["dial"] == first + PIXEL
    visitor.wait(500)
    visitor.scene.controls = {"dial": 3000}
    visitor.tap("left")
    assert visitor.values["dial"] == 3000 - PIXEL


def test_with_no_word_from_a_game_the_dial_goes_on_from_where_it_was(visit):
    visitor = visit()
    for _ in range(2):
        visitor.tap("left")
        visitor.wait(500)
    assert visitor.values["dial"] == 2048 - 2 * PIXEL


def test_a_held_key_sweeps_the_dial_to_its_end_in_few_reports(visit):
    visitor = visit(INVADERS)
    visitor.scene.controls = {"dial": 0}
    visitor.hold("right", ms=1300)
    turned = [values["dial"] for values, _, _ in visitor.reports]
    assert turned == sorted(turned)
    assert turned[-1] == 4095
    assert 70 < len(turned) < 160


def test_typed_characters_go_out_as_text_and_fire_nothing(visit):
    visitor = visit(SNAP, {"keys.mute": "m"})
    ask_for_a_name(visitor)
    for key, character in (("p", "P"), ("a", "é"), ("space", " "), ("m", "m")):
        visitor.hold(key)
        visitor.post(pygame.TEXTINPUT, text=character)
        visitor.release(key)
    visitor.tap("backspace")
    assert visitor.typed == "Pé m\b"
    assert not any(values for values, _, _ in visitor.reports)
    assert visitor.mutes == []
    visitor.hold("enter")
    assert visitor.values == {"start": 1}


def test_only_what_is_typed_for_a_name_is_text(visit):
    visitor = visit(SNAP)
    visitor.hold("space")
    visitor.post(pygame.TEXTINPUT, text=" ")
    ask_for_a_name(visitor)
    visitor.post(pygame.TEXTINPUT, text=" ")
    visitor.release("space")
    assert (visitor.typed, visitor.values) == ("", {})


def test_the_windows_own_keys_are_not_controls(visit):
    visitor = visit(SNAP)
    for key in ("f9", "f9", "f8", "f11"):
        visitor.tap(key)
    assert (visitor.mutes, visitor.scene.strengths, visitor.reports) == ([True, False], True, [])
    assert pygame.display.get_surface().get_size() == pygame.display.get_desktop_sizes()[0]
    visitor.tap("f11")
    assert visitor.window.view.layout.footer.bottomright == (640, 400)


@pytest.mark.parametrize(
    ("key", "command"),
    [
        ("space", ReplayCommand("pause")),
        ("period", ReplayCommand("step")),
        ("comma", ReplayCommand("step_back")),
        ("left", ReplayCommand("skip", -5)),
        ("right", ReplayCommand("skip", 5)),
        ("down", ReplayCommand("slower")),
        ("up", ReplayCommand("faster")),
        ("t", ReplayCommand("take_over")),
    ],
)
def test_in_a_replay_its_keys_steer_and_are_not_controls(visit, key, command):
    visitor = visit(INVADERS)
    visitor.scene.replay = ReplayState(0, 600, 1.0, False)
    visitor.tap(key, ms=20)
    assert (visitor.commands, visitor.reports) == ([command], [])


def test_after_taking_over_the_keys_are_controls_again(visit):
    visitor = visit(INVADERS)
    for length in (600, 0):
        visitor.scene.replay = ReplayState(60, length, 1.0, False)
        visitor.window.draw()
    visitor.hold("space")
    assert (visitor.commands, visitor.values) == ([], {"p1_a": 1})
    assert visitor.window.view.layout.replay_bar.height == 0


@pytest.mark.parametrize(
    ("in_play", "paused", "sent"),
    [(True, "", "pause"), (True, "player", "menu"), (False, "", "menu")],
)
def test_in_mid_play_the_first_escape_only_pauses(visit, in_play, paused, sent):
    visitor = visit(INVADERS)
    visitor.scene.in_play, visitor.scene.paused = in_play, paused
    visitor.hold("escape")
    assert visitor.values == {sent: 1}


def test_in_mid_play_reset_and_the_drawn_menu_button_only_pause_too(visit):
    visitor = visit(INVADERS)
    visitor.scene.in_play = True
    visitor.tap("f5", ms=600)
    visitor.click(places(visitor.window.view, "menu")[0].center)
    assert [values for values, _, _ in visitor.reports] == [{"pause": 1}, {}] * 2


def test_escape_leaves_a_replay_at_once_and_has_a_hint(visit):
    visitor = visit(INVADERS)
    visitor.scene.in_play, visitor.scene.replay = True, ReplayState(0, 600, 1.0, False)
    visitor.hold("escape")
    assert visitor.values == {"menu": 1}
    assert hints_of(visitor.scene)[0] == (("menu",), "leave")


def test_a_paused_replay_says_so(visit):
    visitor = visit(INVADERS)
    header = Header(None, None, 1, None)
    for paused, notice in ((False, "Replay"), (True, "Replay, paused")):
        visitor.scene.replay = ReplayState(0, 600, 1.0, paused)
        assert header.notice(visitor.scene) == notice


def test_keys_that_are_down_as_a_replay_begins_are_released_and_steer_nothing(visit):
    visitor = visit(INVADERS)
    visitor.hold("space", "left")
    visitor.scene.replay = ReplayState(0, 600, 1.0, False)
    visitor.wait(10)
    at_rest = {"stick_x": 2048, "dial": visitor.values["dial"]}
    assert visitor.values == at_rest
    visitor.scene.replay = ReplayState(0, 0, 1.0, False)
    visitor.wait(100)
    visitor.release("space", "left")
    assert (visitor.values, visitor.commands) == (at_rest, [])


def test_a_quick_second_escape_leaves_before_the_pause_is_heard_of(visit):
    visitor = visit(INVADERS)
    visitor.scene.in_play = True
    visitor.tap("escape", ms=20)
    visitor.hold("escape")
    assert visitor.values == {"menu": 1}


def test_keys_turn_the_volume_down_and_up(visit):
    visitor = visit(INVADERS)
    visitor.tap("f6")
    visitor.tap("equals")
    assert [(each.action, each.value) for each in visitor.cabinet_commands] == [
        ("volume", -10),
        ("volume", 10),
    ]
