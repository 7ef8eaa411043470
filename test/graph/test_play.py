"""`duocade play` as a process: what it prints, where it listens and how it ends."""

import os
import signal

import psutil
import pytest

from duocade_bus import topics
from duocade_bus.testing import Player
from duocade_engine.messages.journal import Chunk, End, Opening
from support.processes import DUOCADE, wait_until

HEADLESS = ("--headless", "--no-record")


def test_play_and_run_print_the_same_for_a_bots_match(duocade):
    match = ("bow_and_arrow", "--bot", 1, "--seed", 4, "--seconds", 2, "--json")
    live, offline = duocade("play", *match, *HEADLESS), duocade("run", *match)
    assert live.result() == offline.result()
    assert live.result()["ticks"] == 120


def test_a_script_crosses_the_graph_and_is_journalled_with_its_stamps(duocade, player, tmp_path):
    script = tmp_path / "moves.csv"
    script.write_text("seconds,control,value\n0.5,dial,9\n0.75,start,1\n0.75,start,0\n2,reset,1\n")
    journal = player.record(topics.JOURNAL)
    result = duocade("play", "space_invaders", "--script", script, "--json", *HEADLESS).result()
    player.wait_until(lambda: journal and isinstance(journal[-1].body, End))

    assert isinstance(journal[0].body, Opening)
    assert [entry.sequence for entry in journal] == list(range(len(journal)))
    assert (journal[-1].body.reason, journal[-1].digest) == ("reset", result["digest"])
    chunks = [entry.body for entry in journal if isinstance(entry.body, Chunk)]
    events = [event for chunk in chunks for _, event in chunk.events]
    assert [e[:2] for e in events] == [("dial", 9), ("start", 1), ("start", 0), ("reset", 1)]
    assert events[1].stamp_us == events[2].stamp_us


def test_a_pause_holds_the_picture_and_the_music(duocade, player):
    duocade("play", "bow_and_arrow", *HEADLESS)
    player.wait_until(lambda: player.tracks and player.tracks[-1].sound)
    player.press("pause")
    paused = player.wait_for(paused="player")
    held = player.wait_until(lambda: [track for track in player.tracks if track.paused])[0]
    player.wait_until(lambda: player.state.tick > paused.tick + 20)
    player.press("pause")
    player.wait_until(lambda: not player.tracks[-1].paused)
    resumed = player.tracks[player.tracks.index(held) + 1]
    assert resumed.position - held.position < (resumed.stamp_us - held.stamp_us) / 1e6 - 0.3


def test_a_late_subscriber_gets_the_screen_that_is_standing(duocade, player):
    duocade("play", "space_invaders", *HEADLESS)
    player.wait_for(game="space_invaders")  # a press waits only ten seconds for a cabinet
    player.press("pause")
    player.wait_for(paused="player")
    with Player() as late:
        late.wait_until(lambda: any(late.screen.lcd) and late.screen == player.screen)


@pytest.mark.parametrize("signals", [[signal.SIGINT], [signal.SIGINT] * 2, [signal.SIGTERM]])
def test_a_signal_ends_it_cleanly_and_leaves_no_process(duocade, player, signals):
    game = duocade("play", "bow_and_arrow", "--json", env={"SDL_VIDEODRIVER": "dummy"})
    player.wait_for(game="bow_and_arrow")
    for number in signals:
        os.killpg(game.pid, number)
    assert game.result()["over"] is False
    assert "Traceback" not in game.err
    with pytest.raises(ProcessLookupError):
        os.killpg(game.pid, 0)


def test_ctrl_c_held_down_from_the_start_ends_it_cleanly(start):
    game = start(DUOCADE, "play", "bow_and_arrow", *HEADLESS)
    wait_until(lambda: any("numpy" in m.path for m in psutil.Process(game.pid).memory_maps()))
    wait_until(lambda: game.send_signal(signal.SIGINT) or game.poll() is not None)
    assert game.returncode == 0
    assert all("]: ready" in line for line in game.err.splitlines())
