import errno
import json
import os
import pickle
import random
import signal
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from duocade_engine.match import registry
from duocade_engine.storage.bags.matches import read_match
from duocade_kit import BadInput, Match, Start, Training
from support.authors import write_game
from support.command import command

gymnasium = pytest.importorskip("gymnasium", reason="the extra `gym` is not installed")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from pettingzoo.test import parallel_api_test  # noqa: E402

import duocade_gym  # noqa: E402
from duocade_gym import GameEnv, parallel_env, read_play  # noqa: E402

SNAKE = Path(__file__).parents[3] / "examples" / "snake.py"
IDS = ("BowAndArrow", "SpaceInvaders", "PumpItUp", "ColourSnap", "Colors")
FOR_TWO = ("pump_it_up", "colour_snap", "colors")


@pytest.fixture(autouse=True)
def no_real_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def rollout(env, steps, dice=1):
    """Give each step's action, observation and reward, to the end or for so many steps."""
    dice, seen = random.Random(dice), []
    for _ in range(steps):
        action = dice.randrange(env.action_space.n)
        observation, reward, over, out_of_time, _ = env.step(action)
        seen.append((action, observation.tobytes(), reward))
        if over or out_of_time:
            break
    return seen


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("obs_type", ["pixels", "vector"])
@pytest.mark.parametrize("name", IDS)
def test_each_game_passes_gymnasiums_checker(name, obs_type):
    env = gymnasium.make(f"Duocade/{name}-v0", obs_type=obs_type).unwrapped
    check_env(env, skip_render_check=obs_type == "vector")
    assert env.match.rules.phase == "playing"


def test_a_game_in_a_file_passes_it_too():
    check_env(gymnasium.make(duocade_gym.register(SNAKE)).unwrapped)
    assert gymnasium.registry.pop("Duocade/Snake-v0")


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("obs_type", ["pixels", "vector"])
@pytest.mark.parametrize("name", FOR_TWO)
def test_each_game_for_two_passes_pettingzoos_test(name, obs_type):
    env = parallel_env(name, obs_type=obs_type, max_seconds=4)
    parallel_api_test(env, num_cycles=100)
    assert (env.agents, len(env.match.rules.scores())) == ([], 2)


@pytest.mark.parametrize("preset", ["original", "arcade"])
@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_rewards_add_up_to_the_score_that_the_bag_proves(name, preset, tmp_path):
    env = GameEnv(name, obs_type="vector", preset=preset, max_seconds=12, record=tmp_path / "bags")
    env.reset(seed=5)
    steps = rollout(env, 1000)
    verified = command("verify", tmp_path / "bags", "--json")
    assert verified.status == 0
    summary = json.loads(verified.out)
    assert (summary["seed"], summary["ticks"]) == (5, env.match.ticks)
    assert sum(reward for _, _, reward in steps) == pytest.approx(summary["scores"][0])
    assert len({observation for _, observation, _ in steps}) > 1


@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_a_restored_episode_goes_on_exactly_and_its_bag_is_whole(name, tmp_path):
    env = GameEnv(name, repeat_action_probability=0.4, record=tmp_path / "bags")
    env.reset(seed=2)
    there = rollout(env, 30)[-1][1]
    state, future = env.snapshot(), rollout(env, 40, dice=2)
    for dice in (3, 2):
        assert env.restore(state).tobytes() == there
        again = rollout(env, 40, dice)
    assert again == future
    env.close()
    assert (
        json.loads(command("verify", tmp_path / "bags", "--json").out)["ticks"] == env.match.ticks
    )


def test_a_seed_decides_the_episodes_after_it_too():
    def seeds(first):
        env = GameEnv("space_invaders")
        return [env.reset(seed=first)[1]["seed"], env.reset()[1]["seed"], env.reset()[1]["seed"]]

    assert seeds(7) == seeds(7) != seeds(8)
    assert len(set(seeds(7))) == 3


@pytest.mark.parametrize("frameskip", [1, 4, 7])
def test_a_step_is_so_many_ticks_and_turns_the_dial_at_one_pace(frameskip):
    env = GameEnv("space_invaders", frameskip=frameskip)
    began = env.reset(seed=1)[1]["tick"]
    info = env.step(env.get_action_meanings().index("dial+"))[-1]
    assert (info["tick"] - began, env.match.controls["dial"]) == (frameskip, 2048 + 32 * frameskip)


@pytest.mark.parametrize("chance", [0, 0.25])
def test_an_action_sticks_with_that_probability(chance):
    env = GameEnv("pump_it_up", obs_type="vector", frameskip=1, repeat_action_probability=chance)
    env.reset(seed=1)
    stuck = 0
    for _ in range(1000):
        before = env.match.controls["p1_dr"]
        env.step(1 - before)
        stuck += env.match.controls["p1_dr"] == before
    assert stuck == pytest.approx(1000 * chance, rel=0.2)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_give_what_single_ones_do(mode, tmp_path):
    settings = {"obs_type": "vector", "max_seconds": 1}
    many = gymnasium.make_vec("Duocade/BowAndArrow-v0", 2, mode, record=tmp_path / "b", **settings)
    many.reset(seed=3)
    last = [many.step(np.array([1, 3])) for _ in range(16)][14]
    many.close()
    one = GameEnv("bow_and_arrow", **settings)
    one.reset(seed=4)
    assert np.array_equal([one.step(3)[0] for _ in range(15)][-1], last[0][1])
    assert last[3].all()
    assert len(list((tmp_path / "b").iterdir())) == 2


@pytest.mark.parametrize(
    "settings",
    [{}, {"obs_type": "vector"}, {"options": {"view": "original", "lamps": "private"}}],
)
def test_seat_2_cannot_tell_the_hidden_card(settings):
    def seen(card):
        env = parallel_env("colors", **settings)
        env.reset(seed=1)
        action = env.get_action_meanings("player_1").index(card)
        observations = env.step({"player_1": action})[0]
        assert env.match.rules.asked == 2
        return observations["player_2"]

    assert np.array_equal(seen("p1_a"), seen("p1_b"))


def test_an_agent_cannot_press_its_opponents_buttons():
    env = GameEnv("colors", opponent="cooperator", controls=["a", "p2_b"], options={"rounds": 2})
    env.reset(seed=1)
    while not env.step(env.get_action_meanings().index("p1_a p2_b"))[2]:
        pass
    assert env.match.rules.cards_of(2) == ["green", "green"]


def test_an_agents_bag_reads_back_as_the_very_steps(tmp_path):
    env = GameEnv("bow_and_arrow", record=tmp_path, max_seconds=8)
    first, _ = env.reset(seed=9)
    steps = rollout(env, 1000)
    play = read_play(next(tmp_path.glob("2*")))
    assert np.array_equal(play.observations[0], first)
    read = zip(play.actions, map(bytes, play.observations[1:]), play.rewards, strict=True)
    assert list(read) == steps
    assert play.rewards.sum() > 0


def test_bags_are_in_the_order_of_their_episodes_and_end_as_their_matches_ids(tmp_path):
    env = GameEnv("colors", record=tmp_path / "bags", max_seconds=1)
    for seed in range(5):
        env.reset(seed=seed)
        rollout(env, 1000)
    bags = sorted((tmp_path / "bags").iterdir())
    assert [read_match(bag).opening.start.seed for bag in bags] == [*range(5)]
    for bag in bags:
        assert bag.name.endswith(read_match(bag).match_id[-len("_colors_123abc") :])


def test_a_persons_bag_reads_back_without_its_opening_or_its_pause(tmp_path):
    moves = ["2,start,1", "2.21,dial,3000", "2.3,pause,1", "2.4,pause,0", "5.3,pause,1"]
    moves += ["5.41,p1_a,1", "5.42,p1_a,0"]  # too soon after the pause for the rules to see it
    moves += ["5.81,p1_a,1", "5.82,p1_a,0"]
    (script := tmp_path / "s.csv").write_text("\n".join(["seconds,control,value", *moves]))
    command("run", "space_invaders", "--script", script, "--seconds=6", "--record", tmp_path / "b")
    play = read_play(tmp_path / "b", obs_type="vector")
    meanings = GameEnv("space_invaders").get_action_meanings()
    done = {step: meanings[action] for step, action in enumerate(play.actions) if action}
    assert (len(play.actions), done) == (15, {3: "dial+", 12: "p1_a"})
    assert (play.controls["dial"][-1], play.terminated) == (3000, False)


def test_a_game_with_no_phases_loses_no_tick_and_any_displays_make_a_picture(tmp_path):
    draw = "screens.digits = f'{rules.score:4}'; screens.text.write(0, 0, 'Hi')"
    file = write_game(tmp_path, draw=draw, game="displays=['text', 'digits', 'seat_lamps']")
    env = GameEnv(file, render_mode="rgb_array")
    before, info = env.reset(seed=1)
    after, reward, *_ = env.step(1)
    assert (info["tick"], reward, before.shape) == (0, 1, (54, 128, 3))
    assert np.array_equal(before[:36], after[:36]) and not np.array_equal(before, after)
    assert np.array_equal(env.render()[::6, ::6], after)


def test_an_environment_can_be_pickled_for_another_process():
    env = pickle.loads(pickle.dumps(GameEnv("colors", seat=2, obs_type="vector", frameskip=2)))
    env.reset(seed=1)
    assert (env.step(0)[-1]["tick"], env.match.start.bots) == (2, ("tit_for_tat", ""))


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("menu", {}, "no game"),
        (SNAKE, {"obs_type": "vector"}, "has no vector"),
        ("colors", {"obs_type": "pixel"}, "did you mean 'pixels'"),
        ("colors", {"frameskip": 0}, "frameskip must be"),
        ("colors", {"repeat_action_probability": 1}, "below 1"),
        ("colors", {"options": {"round": 3}}, "did you mean 'rounds'"),
        ("colors", {"opponent": "grudge"}, "did you mean 'grudger'"),
        ("colors", {"record": __file__}, "is a file"),
        ("colors", {"full_action_space": True, "controls": ["a", "c"]}, "every combination"),
        ("space_invaders", {"opponent": "good"}, "no seat 2"),
    ],
)
def test_a_bad_setting_is_refused_at_once(game, settings, cause):
    with pytest.raises(BadInput, match=cause):
        GameEnv(game, **settings)


@pytest.mark.parametrize("action", [-1, 6])
def test_an_action_that_is_none_is_refused(action):
    env = GameEnv("space_invaders")
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 5"):
        env.step(action)


def test_a_vector_is_cut_to_its_range_and_must_have_its_size():
    game = registry.find("colors")
    rules, training = Match(game, Start.of(game)).rules, Training(observe=lambda *_: [9, -9, 0.5])
    assert replace(training, size=3).vector(rules, 1).tolist() == [1, -1, 0.5]
    with pytest.raises(ValueError, match="gave 3 numbers, and size is 2"):
        replace(training, size=2).vector(rules, 1)


def test_the_human_mode_shows_the_screen_in_a_window_until_it_is_closed(monkeypatch):
    monkeypatch.delattr(pygame, "Window", raising=False)  # as in Ubuntu 24.04's pygame
    env = GameEnv("bow_and_arrow", render_mode="human")
    screen, _ = env.reset(seed=1)
    shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert np.array_equal(shown[::6, ::6], screen)
    env.close()
    assert pygame.display.get_surface() is None


def repickled(thing):
    return pickle.loads(pickle.dumps(thing))


COPIERS = pytest.mark.parametrize("copier", [deepcopy, repickled])


@COPIERS
@pytest.mark.parametrize("name", IDS)
def test_a_copy_of_an_environment_keeps_its_episode_and_the_seeds_after_it(name, copier):
    env = gymnasium.make(f"Duocade/{name}-v0", repeat_action_probability=0.3)
    env.reset(seed=2)
    rollout(env, 60)
    copy = copier(env)
    assert rollout(copy, 60, dice=2) == rollout(env, 60, dice=2)
    assert copy.reset()[1] == env.reset()[1]


@COPIERS
def test_a_copy_of_a_pettingzoo_environment_keeps_its_episode(copier):
    env = parallel_env("colors", obs_type="vector", options={"rounds": 3})
    env.reset(seed=1)
    moves = {"player_1": 1, "player_2": 2}
    for _ in range(5):
        env.step(moves)
    copy = copier(env)
    while env.agents:
        assert copy.step(moves)[1:] == env.step(moves)[1:]
    assert (copy.agents, copy.match.summary()) == ([], env.match.summary())


@COPIERS
def test_a_copy_of_a_snapshot_restores_with_what_the_opponent_remembers(copier, tmp_path):
    settings = {"opponent": "random", "options": {"rounds": 30}, "obs_type": "vector"}
    env, other = GameEnv("colors", **settings), GameEnv("colors", record=tmp_path, **settings)
    env.reset(seed=4)
    rollout(env, 50)
    state, future = copier(env.snapshot()), rollout(env, 1000, dice=2)
    for _ in range(2):
        other.restore(state)
        assert rollout(other, 1000, dice=2) == future
    assert command("verify", tmp_path).status == 0


def test_a_pickled_environment_goes_on_in_another_process():
    env = GameEnv("space_invaders", obs_type="vector")
    env.reset(seed=3)
    rollout(env, 200)
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).step(1)[0].tolist())"
    there = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(env))
    assert json.loads(there) == env.step(1)[0].tolist()


@pytest.mark.parametrize("name", registry.BUILT_IN)
def test_every_game_has_a_grayscale_picture_of_one_size(name):
    colour, gray = (
        GameEnv(name, obs_type=obs_type, options={"view": "matrix"})
        for obs_type in ("pixels", "grayscale")
    )
    expected = np.array(Image.fromarray(colour.reset(seed=1)[0]).convert("L"), int)
    seen = gray.reset(seed=1)[0]
    assert seen.shape == (64, 64) and seen in gray.observation_space and seen.any()
    assert abs(seen - expected).max() <= 1


@pytest.mark.parametrize(
    ("name", "seat", "shared", "own"),
    [
        ("bow_and_arrow", 1, "left up a", "up p1_a"),
        ("space_invaders", 1, "left up b", "dial-"),
        ("pump_it_up", 2, "ul dr", "p2_ul p2_dr"),
        ("colour_snap", 2, "right a", "p2_a"),
        ("colors", 1, "down b", "p1_b"),
    ],
)
def test_one_set_of_actions_and_one_picture_serve_every_game(name, seat, shared, own):
    settings = {"seat": seat, "options": {"view": "matrix"}}
    env, usual = GameEnv(name, full_action_space=True, **settings), GameEnv(name, **settings)
    meanings = env.get_action_meanings()
    assert meanings == GameEnv("colors", full_action_space=True).get_action_meanings()
    assert (env.action_space.n, len(set(meanings)), meanings[0]) == (67, 67, "noop")
    assert env.reset(seed=1)[0].shape == env.observation_space.shape == (64, 64, 3)
    usual.reset(seed=1)
    before = dict(env.match.controls)
    env.step(meanings.index(shared))
    usual.step(usual.get_action_meanings().index(own))
    assert env.match.controls == usual.match.controls != before


def test_a_bag_reads_back_as_the_plainest_actions_of_the_full_set(tmp_path):
    env = GameEnv("space_invaders", full_action_space=True, record=tmp_path, max_seconds=0.2)
    meanings = env.get_action_meanings()
    env.reset(seed=1)
    bag = [env.step(meanings.index(each)) for each in ("left up a", "c", "right b")][-1][-1]["bag"]
    play = read_play(bag, full_action_space=True)
    assert [meanings[action] for action in play.actions] == ["left a", "noop", "right"]


def test_recording_plays_an_episode_only_once(tmp_path):
    game, stepped = registry.find("space_invaders"), []

    class Counted(game.rules):
        def step(self, tick):
            stepped.append(tick.number)
            super().step(tick)

    env = GameEnv(replace(game, rules=Counted), record=tmp_path, max_seconds=25)
    stepped.clear()
    env.reset(seed=2)
    rollout(env, 1000)
    assert len(stepped) == env.match.ticks > 1200
    assert read_match(next(tmp_path.iterdir()), 1).opening.start.bots == ("agent",)
    assert json.loads(command("verify", tmp_path, "--json").out)["digest"] == env.match.digest


def test_an_episode_that_ctrl_c_stopped_inside_a_tick_has_a_bag_that_verifies(tmp_path):
    env = GameEnv("space_invaders", record=tmp_path)
    env.reset(seed=1)
    rollout(env, 10)
    env.match.rules.step = lambda tick: signal.default_int_handler(signal.SIGINT, None)
    with pytest.raises(KeyboardInterrupt):
        env.step(1)
    env.close()
    assert command("verify", tmp_path).status == 0


def test_a_full_disk_is_named_and_leaves_no_part_of_a_bag(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    env = GameEnv("space_invaders", record=tmp_path)
    env.reset(seed=1)
    env.step(0)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"cannot record to .*No space left"):
        env.reset()
    assert list(tmp_path.iterdir()) == []


def test_the_lcd_in_grayscale_loses_only_its_last_axis():
    pixels = GameEnv("space_invaders").reset(seed=1)[0]
    gray = GameEnv("space_invaders", obs_type="grayscale").reset(seed=1)[0]
    assert np.array_equal(gray, pixels[..., 0])


def test_info_counts_the_lives_of_a_game_that_has_them():
    env = GameEnv("space_invaders", obs_type="vector", frameskip=60, options={"lives": 2})
    lives, over = [env.reset(seed=1)[1]["lives"]], False
    while not over:
        _, _, over, _, info = env.step(0)
        lives.append(info["lives"])
    assert list(dict.fromkeys(lives)) == [2, 1, 0]
    assert "lives" in GameEnv("bow_and_arrow").reset()[1]
    assert "lives" not in GameEnv("colors").reset()[1]


def test_copies_of_an_environment_that_was_never_reset_draw_their_own_seeds():
    env = parallel_env("colors")
    assert len({repickled(env).reset()[1]["player_1"]["seed"] for _ in range(3)}) == 3


def test_a_game_whose_state_cannot_be_copied_is_restored_by_playing_it_again():
    game = registry.find("space_invaders")

    def with_a_generator(setup):
        rules = game.rules(setup)
        rules.waves = (wave for wave in range(3))
        return rules

    env = GameEnv(replace(game, rules=with_a_generator), obs_type="vector")
    env.reset(seed=1)
    rollout(env, 30)
    state, future = env.snapshot(), rollout(env, 30, dice=2)
    env.restore(state)
    assert rollout(env, 30, dice=2) == future
