"""Steps a second through `gymnasium.make`: our Space Invaders beside ale-py's."""

import random
import time
from collections.abc import Iterator
from statistics import median

import ale_py
import gymnasium

import duocade_gym  # noqa: F401 (it registers the environments)
from table import Row, spread

FRAMESKIP, ROUNDS, SECONDS = 4, 9, 0.4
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


def rows(desktop: object = None) -> Iterator[Row]:
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    same = {"frameskip": FRAMESKIP, "repeat_action_probability": 0.0}
    for (ours, theirs), goal in GOALS.items():
        envs = [
            gymnasium.make("Duocade/SpaceInvaders-v0", obs_type=ours, **same),
            gymnasium.make("ALE/SpaceInvaders-v5", obs_type=theirs, **same),
        ]
        dice = random.Random(1)
        for env in envs:
            env.reset(seed=1)
        pairs = [[_steps_a_second(env, dice) for env in envs] for _ in range(ROUNDS)]
        ratios = [first / second for first, second in pairs]
        first, second = (median(side) for side in zip(*pairs, strict=True))
        detail = f"{first:.0f} steps a second to {second:.0f} with {theirs}; {spread(ratios)}"
        yield Row(f"Gymnasium steps to ale-py's, with {ours}", median(ratios), (">=", goal), detail)
