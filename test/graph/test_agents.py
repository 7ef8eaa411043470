"""Users' bots and recordings, and the example agent, on a live graph."""

import importlib
import math
from pathlib import Path

import numpy as np
import pytest
import soundfile

from duocade_bus import services, topics
from support.agent import EXAMPLES, example, score_in_lockstep
from support.authors import write_bot, write_game
from support.hearing import Ear
from support.processes import DUOCADE


@pytest.fixture
def weights(tmp_path):
    """These seek the invaders and the bombs too, so that a match is short."""
    np.save(tmp_path / "weights.npy", np.outer([1, 1, 1, 0, -1], [1, 1, 1, 1]))
    return tmp_path / "weights.npy"


@pytest.mark.slow
def test_in_lockstep_the_example_node_earns_what_it_does_in_training(
    weights, tmp_path, monkeypatch
):
    pytest.importorskip("gymnasium", reason="the extra `gym` is not installed")
    monkeypatch.syspath_prepend(EXAMPLES)
    expected = importlib.import_module("train_invaders").score(np.load(weights), 4)
    assert expected > 5
    assert score_in_lockstep(weights, 4, tmp_path) == f"score {expected:.0f} on seed 4"


def test_against_the_clock_it_starts_the_match_and_scores(duocade, player, weights):
    duocade("play", "space_invaders", "--headless", "--no-record", "--set", "lives=9")
    node = example("invaders_node.py", weights)
    try:
        player.wait_until(lambda: player.states and player.state.scores[0] > 0)
    finally:
        node.end()


def test_a_bots_file_plays_live_and_no_person_or_service_has_a_say(duocade, player, tmp_path):
    turn = "rules.age > 40 and hands.tap('a'); assert not rules.history"
    file = write_bot(tmp_path, turn=turn)
    other = write_bot(tmp_path, "other.py", top=f"open({str(tmp_path / 'ran')!r}, 'w')")
    infos = player.record(topics.INFO)
    options = ("--set", "reveal_seconds=0.5", "--headless", "--no-record")
    game = duocade("play", "colors", f"--bot=2={file}", *options)
    player.wait_for(phase="playing")
    player.wait_until(lambda: infos)
    assert set(infos[-1].controls) == {"p1_a", "p1_b", "start"}

    assert not player.call(services.SELECT, game="colors", bots=[f"2={other}"]).success
    assert not (tmp_path / "ran").exists()

    player.press("p1_b")
    player.wait_until(lambda: player.screen.lamps.p1_red)
    player.press("p2_b")
    player.wait_for(phase="playing", scores=(10, 0))  # the next round
    player.press("p1_b")
    player.wait_for(game="menu")
    assert "assert not rules.history" in game.err
    assert player.call(services.SELECT, game="colors", bots=["2=mine"]).success


def test_a_games_own_recordings_reach_the_speaker(start, player, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name, hertz in (("theme.ogg", 900), ("zap.wav", 500)):
        soundfile.write(
            tmp_path / name, np.sin(np.arange(44100) * hertz * math.tau / 44100) / 3, 44100
        )
    step = "tick.play(GAME.sounds[0]); self.now % 60 or tick.effect(GAME.sounds[1])"
    sounds = "sounds=[Sound('tally/theme', 'theme.ogg'), Sound('tally/zap', 'zap.wav')]"
    file, ear = write_game(tmp_path, step=step, game=sounds, length="10**9"), Ear(tmp_path / "raw")
    tracks = player.record(topics.TRACK)
    start(DUOCADE, "play", file, "--headless", "--no-record")
    start(
        Path(DUOCADE).with_name("duocade-node"),
        "speaker",
        "--ros-args",
        "-r",
        "__node:=ear",
        env=ear.environment,
    )
    player.wait_until(lambda: ear.heard(500, 900))
    player.wait_until(lambda: any(track.sound for track in tracks))
    assert {track.file for track in tracks} == {""}
