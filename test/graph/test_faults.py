"""What happens to a cabinet: nodes that start late, freeze, or are flooded."""

import signal
import sys
import time
from itertools import groupby
from pathlib import Path

import pytest

from duocade_bus import topics
from duocade_bus.testing import Player
from support.executables import Executables

FLOOD = Path(__file__).parents[1] / "support" / "flood.py"
SLACK_TICKS = 1  # for rounding


@pytest.fixture
def graph(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    arguments = {"game": "space_invaders", "options": "fire_rate=0 speed=25"}
    with Executables(tmp_path, "sim", arguments) as graph:
        yield graph


@pytest.mark.slow
@pytest.mark.parametrize("order", [("buttons", "adc", "game"), ("game", "adc", "buttons")])
def test_nodes_that_start_one_by_one_lose_no_first_press_or_frame(graph, player, order):
    for name in order:
        if name == order[-1]:  # a press waits for 10 s, which may not be enough for three starts
            player.press("start")
        graph.start(name)
        player.wait_until(lambda name=name: name in player.node.get_node_names())
    player.wait_until(lambda: any(player.screen.lcd))  # the opening screen, while tick 0 waits
    graph.start("joy", "window", "speaker", "recorder")
    player.wait_for(phase="playing")
    with Player() as late:
        late.wait_until(lambda: any(late.screen.lcd))
    graph.stop()


@pytest.mark.slow
def test_frozen_nodes_never_stall_the_game(graph, player):
    graph.start()
    player.wait_for(phase="opening")
    player.press("start")
    player.wait_for(phase="playing")
    frozen = [process for name, process in graph.running.items() if name not in ("game", "adc")]
    for process in frozen:
        process.send_signal(signal.SIGSTOP)
    frames, since = player.record(topics.LCD), player.state.tick
    for dial in range(0, 4096, 64):  # a new frame each time, to fill the frozen window's buffers
        player.set(dial=dial)
        player.wait_until(lambda dial=dial: player.state.controls["dial"] == dial)
    player.wait_until(lambda: player.state.tick > since + 180 and len(frames) > 30)
    for process in frozen:
        process.send_signal(signal.SIGCONT)
    player.set(pause=1)  # held, since a tap is dropped until the game hears the buttons again
    player.wait_for(paused="player")
    graph.stop()


@pytest.mark.slow
def test_a_flood_kills_no_node_and_the_game_reports_the_few_ticks_it_lost(graph, player, start):
    graph.start()
    diagnoses = player.record(topics.DIAGNOSTICS)
    before = keeping_time(player, diagnoses)
    diagnoses.clear()
    flood = start(sys.executable, FLOOD)
    assert flood.wait(60) == 0, flood.err
    player.set(pause=1)  # held, since the flood may have pushed out the buttons' own reports
    player.wait_for(paused="player")
    after = keeping_time(player, diagnoses)
    assert ticks_lost(before, after) <= sum(dropped_ticks(diagnoses)) + SLACK_TICKS
    assert ticks_lost(before, after) < (after.tick - before.tick) / 4
    graph.stop()


@pytest.mark.slow
def test_a_game_that_was_frozen_warns_and_reports_each_tick_that_it_lost(graph, player):
    game = graph.start("game", "buttons", "adc").running["game"]
    diagnoses = player.record(topics.DIAGNOSTICS)
    before = keeping_time(player, diagnoses)
    diagnoses.clear()
    game.send_signal(signal.SIGSTOP)
    time.sleep(1)  # the fault itself
    game.send_signal(signal.SIGCONT)
    player.wait_until(lambda: any(dropped_ticks(diagnoses)))
    lost = ticks_lost(before, keeping_time(player, diagnoses))
    assert lost >= 45 - SLACK_TICKS  # it catches up by a quarter of a second
    assert sum(dropped_ticks(diagnoses)) == pytest.approx(lost, abs=SLACK_TICKS)
    assert "the game is behind" in game.err
    graph.stop()


def dropped_ticks(diagnoses):
    """Return the count in each of the game's diagnoses. A change of level is published twice."""
    games = [each for message in list(diagnoses) for each in message if each.part == "/game"]
    return [int(each.values.get("dropped_ticks", 0)) for each, _ in groupby(games)]


def keeping_time(player, diagnoses):
    """Wait for a new diagnosis with no dropped tick, and return the game's state then."""
    player.wait_until(lambda: player.state.tick)
    seen = len(diagnoses)
    player.wait_until(lambda: dropped_ticks(diagnoses[seen:])[-1:] == [0])
    return player.state


def ticks_lost(before, after):
    return (after.stamp_us - before.stamp_us) * 60 / 1e6 - (after.tick - before.tick)
