from dataclasses import replace
from importlib import import_module
from itertools import combinations

import pytest

from display_nodes.window.draw.bars import status_of
from display_nodes.window.draw.replay_bar import read_out
from display_nodes.window.scene import Scene
from duocade_engine.messages.game import GameInfo, ReplayState
from duocade_engine.messages.health import LinkStatus
from duocade_kit import Frame
from duocade_kit.controls import MAXIMUM
from duocade_kit.screens import DISPLAYS
from support.windows import pixels, places, scene_of, view_of

NAMES = ("bow_and_arrow", "space_invaders", "pump_it_up", "colour_snap", "colors")
GAMES = {name: import_module(f"game_nodes.games.{name}").GAME for name in NAMES}
REPLAY = ReplayState(tick=600, length=4000, speed=2.0, paused=False)
SMALL = (640, 400)


def everything():
    controls = dict.fromkeys(MAXIMUM, "a caption that is far too long\0 for its plate 🎮")
    return Scene(GameInfo("all", "Ω" * 300, DISPLAYS, controls), Frame(DISPLAYS))


@pytest.mark.parametrize("size", [(480, 320), (1600, 500), (500, 1000)])
@pytest.mark.parametrize("name", [*NAMES, "everything"])
def test_nothing_overlaps_or_leaves_the_window(name, size):
    scene = replace(scene_of(GAMES[name]) if name in GAMES else everything(), replay=REPLAY)
    view, surface = view_of(scene, size)
    layout, parts = view.layout, [control.rect for control in view.controls_view.placed]
    panels = [panel.rect for panel in view.displays_view.displays.values()]
    things = [layout.header, layout.replay_bar, layout.footer, *panels, *view.controls_view.plates]
    assert len(panels) == len(scene.info.displays)
    assert all(surface.get_rect().contains(thing) for thing in things)
    assert all(layout.displays.contains(panel) for panel in panels)
    assert all(any(plate.contains(part) for plate in view.controls_view.plates) for part in parts)
    for group in (things, parts):
        assert not any(one.colliderect(other) for one, other in combinations(group, 2))


@pytest.mark.parametrize("size", [(1, 1), (320, 320), (2000, 30)])
def test_a_window_that_is_too_small_still_has_every_display(size):
    assert len(view_of(everything(), size)[0].displays_view.displays) == len(DISPLAYS)


@pytest.mark.parametrize("name", NAMES)
def test_each_of_a_games_controls_lights_in_its_own_place(name):
    scene = scene_of(GAMES[name])
    view, surface = view_of(scene, SMALL)
    at_rest = pixels(surface)
    for control in (*scene.info.controls, "pause", "reset", "menu"):
        drawn = view.show(replace(scene, controls={control: MAXIMUM[control]}))
        assert drawn == places(view, "stick" if control.startswith("stick") else control)
        assert pixels(surface) != at_rest
        view.show(scene)
        assert pixels(surface) == at_rest


def test_a_change_of_game_leaves_nothing_of_the_last():
    view, surface = view_of(scene_of(GAMES["colors"]), SMALL)
    for name in ("pump_it_up", "space_invaders"):
        view.show(scene_of(GAMES[name]))
        assert pixels(surface) == pixels(view_of(scene_of(GAMES[name]), SMALL)[1])


def test_a_pause_shows_its_reason():
    scene = scene_of(GAMES["bow_and_arrow"])
    view, surface = view_of(scene, SMALL)
    seen = {pixels(surface)}
    for reason in ("player", "link"):
        assert view.show(replace(scene, paused=reason)) == [view.layout.header]
        seen.add(pixels(surface))
    assert len(seen) == 3


def test_the_status_line_tells_of_sound_and_gamepads():
    scene = scene_of(GAMES["colors"], muted=True, pads=(2,))
    assert status_of(scene).split("  ·  ") == ["Sound off", "Gamepad 2"]


def test_a_replay_shows_its_time_and_speed_and_in_a_pause_its_tick():
    assert read_out(REPLAY) == ("0:10.0 / 1:06.6", "2×")
    assert read_out(replace(REPLAY, paused=True))[1] == "2×, tick 600"


def test_a_replays_progress_redraws_only_its_bar():
    scene = scene_of(GAMES["colors"], replay=REPLAY)
    view, _ = view_of(scene, SMALL)
    assert view.show(scene) == []
    assert view.show(replace(scene, replay=replace(REPLAY, tick=900))) == [view.layout.replay_bar]


def test_the_foot_of_the_window_reads_out_the_radio():
    up = LinkStatus(up=True, loss=0.05, retries=3, round_trip=0.024, rssi=-61)
    assert status_of(scene_of(GAMES["colors"], link=up)) == (
        "Link: 5% lost, 3 retries, 24 ms round trip, -61 dBm"
    )
    down = LinkStatus(up=False, reason="unplugged")
    assert status_of(scene_of(GAMES["colors"], link=down)) == "Link down: unplugged"
