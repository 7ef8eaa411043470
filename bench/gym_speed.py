"""Steps through Gymnasium: our Space Invaders beside ale-py's, and with bags beside without."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from tempfile import TemporaryDirectory

import ale_py
import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

import duocade_gym  # noqa: F401 (it registers the environments)
from support.command import command
from table import Row, ratio_row

OURS, THEIRS = "Duocade/SpaceInvaders-v0", "ALE/SpaceInvaders-v5"
SAME = {"frameskip": 4, "repeat_action_probability": 0.0}
ROUNDS, SECONDS = 9, 0.4
ENVS, CORES, EPISODES = 16, 2, 4
GOALS = {("pixels", "rgb"): 2.5, ("vector", "ram"): 4}  # by our observation, and ale-py's


def _steps_a_second(env: gymnasium.Env, dice: random.Random) -> float:
    """Go on with random play for a stretch of processor time, resets included."""
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        for action in dice.choices(range(env.action_space.n), k=100):
            _, _, over, out_of_time, _ = env.step(action)
            if over or out_of_time:
                env.reset()
        steps += 100
    return steps / spent


def _vector_steps_a_second(envs: VectorEnv, dice: np.random.Generator) -> float:
    """Go on with random play for a stretch of wall time, since several cores are at work."""
    steps, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < SECONDS:
        envs.step(dice.integers(envs.single_action_space.n, size=ENVS))
        steps += ENVS
    return steps / spent


def _single(ours: str, theirs: str, goal: float) -> Row:
    envs = [
        gymnasium.make(OURS, obs_type=ours, **SAME),
        gymnasium.make(THEIRS, obs_type=theirs, **SAME),
    ]
    dice = random.Random(1)
    for env in envs:
        env.reset(seed=1)
    pairs = [[_steps_a_second(env, dice) for env in envs] for _ in range(ROUNDS)]
    sides = "{:.0f} steps a second to {:.0f} with " + theirs
    return ratio_row(f"Gymnasium steps to ale-py's, with {ours}", pairs, (">=", goal), sides)


def _many() -> Row:
    """Give each side two cores, and spare ale-py's the work on its frames that ours does not do."""
    plain = {"stack_num": 1, "maxpool": False, "noop_max": 0, "use_fire_reset": False}
    plain["thread_affinity_offset"] = 0  # or its two threads often share one core
    with (
        closing(gymnasium.make_vec(OURS, ENVS, processes=CORES, **SAME)) as ours,
        closing(gymnasium.make_vec(THEIRS, ENVS, num_threads=CORES, **SAME, **plain)) as theirs,
    ):
        dice = np.random.default_rng(1)
        ours.reset(seed=1)
        theirs.reset(seed=1)
        pairs = [[_vector_steps_a_second(e, dice) for e in (ours, theirs)] for _ in range(ROUNDS)]
    name = f"`make_vec` of {ENVS} with pixels, to ale-py's, on two cores"
    return ratio_row(name, pairs, (">=", 4), "{:.0f} steps a second to {:.0f}")


def _milliseconds_an_episode(envs: list[gymnasium.Env], seeds: range) -> list[float]:
    """Play the same episodes at random in each environment, and return their processor times."""
    spent = dict.fromkeys(envs, 0.0)
    for seed in seeds:
        for env in envs if seed % 2 else envs[::-1]:  # the second finds its sprites in the caches
            dice, began = random.Random(seed), time.process_time()
            env.reset(seed=seed)
            while not any(env.step(dice.randrange(env.action_space.n))[2:4]):
                pass
            spent[env] += time.process_time() - began
    return [1000 * seconds / len(seeds) for seconds in spent.values()]


def _recording() -> Row:
    with TemporaryDirectory() as folder:
        envs = [gymnasium.make(OURS, record=record, **SAME) for record in (folder, None)]
        _milliseconds_an_episode(envs, range(1))  # the first bag loads the libraries
        rounds = (range(first, first + EPISODES) for first in range(1, ROUNDS * EPISODES, EPISODES))
        pairs = [_milliseconds_an_episode(envs, seeds) for seeds in rounds]
        verified = command("verify", folder, "--json")
        assert (verified.status, len(verified.out.splitlines())) == (0, ROUNDS * EPISODES + 1)
    name = "Gymnasium with `record=`, to without, processor"
    return ratio_row(name, pairs, ("<=", 1.3), "{:.0f} ms an episode to {:.0f}")


def rows(desktop: object = None) -> Iterator[Row]:
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    for (ours, theirs), goal in GOALS.items():
        yield _single(ours, theirs, goal)
    yield _many()
    yield _recording()
