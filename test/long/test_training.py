import json
import re

import pytest

from support.agent import example, score_in_lockstep
from support.command import command

pytest.importorskip("gymnasium", reason="the extra `gym` is not installed")


def test_the_example_learns_proves_it_and_scores_the_same_on_a_graph(tmp_path):
    weights, bags = tmp_path / "weights.npy", tmp_path / "bags"
    training = example("train_invaders.py", weights, "--record", bags)
    assert training.wait(1800) == 0, training.err
    trained, at_random = map(float, re.findall(r"[\d.]+", training.out.splitlines()[-1]))
    assert trained >= 3 * at_random > 0

    scores = dict(re.findall(r"(\d+)=(\d+)", training.out))
    verified = command("verify", bags, "--json")
    proved = map(json.loads, verified.out.splitlines())
    assert (verified.status, len(scores)) == (0, 20)
    assert {str(each["seed"]): f"{each['scores'][0]:.0f}" for each in proved} == scores

    pytest.importorskip("rclpy")
    assert score_in_lockstep(weights, 1000, tmp_path) == f"score {scores['1000']} on seed 1000"
