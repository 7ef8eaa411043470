"""Trains the policy in invaders_policy.py by the cross-entropy method, with numpy alone."""

import argparse
from functools import partial
from multiprocessing import Pool
from typing import Any

import gymnasium
import numpy as np
from invaders_policy import SHAPE, TURNS, Policy
from numpy.typing import NDArray

import duocade_gym  # noqa: F401 (it registers the environments)

POPULATION, ELITE, MATCHES, SECONDS = 24, 6, 2, 90
UNSEEN_SEEDS = range(1000, 1020)


def score(weights: NDArray[Any] | None, seed: int, **settings: Any) -> float:
    """Play one match with those weights, or at random."""
    with gymnasium.make("Duocade/SpaceInvaders-v0", **settings) as env:
        policy = None if weights is None else Policy(weights)
        env.action_space.seed(seed)
        screen, info = env.reset(seed=seed)
        over = out_of_time = False
        while not (over or out_of_time):
            if policy:
                turn, fire = policy.act(screen)
            action = 2 * TURNS.index(turn) + fire if policy else env.action_space.sample()
            screen, _, over, out_of_time, info = env.step(action)
    return float(info["score"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", help="the .npy file to write")
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--record", metavar="DIR", help="write the test matches as bags")
    arguments = parser.parse_args()

    dice, mean, spread = np.random.default_rng(0), np.zeros(SHAPE), np.ones(SHAPE)
    with Pool() as pool:
        for generation in range(arguments.generations):
            tried = dice.normal(mean, spread, (POPULATION, *SHAPE))
            seeds = (dice.integers(UNSEEN_SEEDS.stop, 2**31, MATCHES)).tolist()
            matches = [(weights, seed) for weights in tried for seed in seeds]
            scores = pool.starmap(partial(score, max_seconds=SECONDS), matches, chunksize=1)
            fitness = np.reshape(scores, (POPULATION, MATCHES)).mean(axis=1)
            elite = tried[np.argsort(fitness)[-ELITE:]]
            mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.1
            print(f"generation {generation + 1}: mean score {fitness.mean():.1f}", flush=True)
        np.save(arguments.weights, mean)
        trained = pool.map(partial(score, mean, record=arguments.record), UNSEEN_SEEDS)
        at_random = pool.map(partial(score, None), UNSEEN_SEEDS)
    print("by seed:", *(f"{s}={each:.0f}" for s, each in zip(UNSEEN_SEEDS, trained, strict=True)))
    print(f"on unseen seeds: {np.mean(trained):.1f}, and at random {np.mean(at_random):.1f}")


if __name__ == "__main__":
    main()
