"""The real window under Xvfb, worked with real key and mouse events."""

import json

import pytest

from duocade_bus import topics
from duocade_engine.system.folders import data_home
from game_nodes.games.space_invaders import GAME as INVADERS
from support.processes import wait_until
from support.windows import places, scene_of, view_of
from support.xvfb import Xvfb


@pytest.fixture(scope="module")
def desktop():
    with Xvfb() as desktop:
        yield desktop


@pytest.fixture
def play(desktop, duocade, player):
    """Start a game, and wait until a key in its window reaches it."""
    started = []

    def play(*arguments):
        started.append(duocade("play", *arguments, "--seed", "1", env=desktop.env))
        desktop.focus()
        desktop.hold("z")
        player.wait_until(lambda: pressed(player))
        desktop.release("z")
        player.wait_until(lambda: not pressed(player))
        return started[-1]

    yield play
    for process in started:
        if process.poll() is None:
            process.interrupt()


def pressed(player):
    return {name for name in player.state.controls if name.startswith(("p1_", "p2_"))}


def fire_until_it_scores(desktop, player):
    def scored():
        desktop.tap("space")
        return player.state.scores[0] > 0

    assert player.state.scores[0] == 0
    desktop.tap("Return")
    wait_until(scored)


def test_bow_and_arrow_is_played_with_keys(play, desktop, player):
    play("bow_and_arrow")
    desktop.hold("Up")
    player.wait_until(lambda: player.state.controls["stick_y"] == 4095)
    desktop.release("Up")
    fire_until_it_scores(desktop, player)


def test_space_invaders_is_played_with_keys(play, desktop, player):
    play("space_invaders")
    desktop.tap("Left")
    player.wait_until(lambda: 1000 < player.state.controls["dial"] < 2048)
    fire_until_it_scores(desktop, player)


def test_the_mouse_flips_a_switch_and_moves_the_dial(play, desktop, player):
    play("space_invaders", "--set", "dip=12")
    face, _ = view_of(scene_of(INVADERS))
    assert player.state.controls["dip"] == 12
    desktop.click(*places(face, "dip")[4].center)
    player.wait_until(lambda: player.state.controls["dip"] == 28)
    desktop.point(*face.displays_view.displays["lcd"].glass.midright)
    player.wait_until(lambda: player.state.controls["dial"] > 4000)


def test_four_keys_at_once_all_register(play, desktop, player):
    play("pump_it_up")
    keys = ("q", "c", "KP_Home", "KP_Next")
    desktop.hold(*keys)
    try:
        player.wait_until(lambda: pressed(player) == {"p1_ul", "p1_dr", "p2_ul", "p2_dr"})
    finally:
        desktop.release(*keys)


def test_keys_come_from_a_config(play, desktop, player, tmp_path):
    config = tmp_path / "keys.yaml"
    config.write_text("/**/window:\n  ros__parameters:\n    keys: {pause: [X], mute: [m]}\n")
    mutes = player.record(topics.MUTE)
    play("bow_and_arrow", "--config", config)
    desktop.tap("p", "x", "m")
    player.wait_until(lambda: mutes == [True])
    player.wait_for(paused="player")


def test_a_name_is_typed(play, desktop, player):
    infos = player.record(topics.INFO)
    play("colour_snap")
    if "text" not in player.wait_until(lambda: infos)[-1].controls:
        desktop.tap("Return")
    player.wait_until(lambda: "text" in infos[-1].controls)
    desktop.xdotool("type", "Pipx")
    desktop.tap("BackSpace")
    desktop.xdotool("type", "a")
    player.wait_until(lambda: "Pipa" in "".join(player.screen.text.lines))
    assert not any(state.paused for state in player.states)


def test_closing_the_window_ends_it_cleanly(play, desktop):
    process = play("bow_and_arrow", "--json")
    desktop.close_window()
    assert process.result()["game"] == "bow_and_arrow"
    assert "Traceback" not in process.err
    assert "pygame" not in process.out


def test_with_no_display_it_says_to_use_headless(duocade):
    process = duocade("play", "bow_and_arrow", env={"SDL_VIDEODRIVER": None})
    assert process.wait(30) == 2
    assert "--headless" in process.err
    assert "Traceback" not in process.err


@pytest.mark.slow
def test_a_key_is_changed_in_the_menu(desktop, duocade, player):
    process = duocade("play", "menu", env=desktop.env)
    desktop.focus()

    def open_by(keys, phase):
        for key in keys:
            desktop.tap(key)
        player.wait_until(lambda: player.state.phase == phase)

    desktop.hold("z")
    player.wait_until(lambda: pressed(player))
    desktop.release("z")
    open_by(["b", "Return"], "game")  # Z went back a row
    open_by(["b", "b", "Return"], "controls")
    open_by(["Return"], "keys")
    open_by(["Return"], "press")
    wait_until(lambda: desktop.tap("x") or player.state.phase == "keys")
    process.interrupt()
    stored = json.loads((data_home() / "settings.json").read_text())
    assert list(stored["keys"]["keyboard"].values()) == ["x"]
