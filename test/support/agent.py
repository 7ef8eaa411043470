"""The example agent, in training and as a node."""

import sys
from pathlib import Path

from support.executables import Executables
from support.processes import Process

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name, *words):
    return Process(sys.executable, EXAMPLES / name, *words)


def score_in_lockstep(weights, seed, folder):
    """Let the example node play a match on a graph, and give what it prints."""
    arguments = {"game": "space_invaders", "seed": seed, "lockstep": True, "headless": True}
    with Executables(folder, "sim", arguments) as graph:
        graph.start("game")
        node = example("invaders_node.py", weights, "--lockstep")
        try:
            assert node.wait(120) == 0, node.err
            said = node.out.strip()
        finally:
            node.end()
        graph.stop()
    return said
