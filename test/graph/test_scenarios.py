"""The scenarios of test/launch, on the same executables, for a machine with no launch_testing."""

from contextlib import ExitStack

import pytest

from duocade_bus.testing import Player
from support.executables import Executables
from support.scenarios import SCENARIOS, Bench

QUICK = ("colors in sim", "killed nodes")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in SCENARIOS]
)
def test_scenario(name, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for stage in SCENARIOS[name]:
        with ExitStack() as stack:
            player = stack.enter_context(Player())
            graphs = [
                stack.enter_context(Executables(tmp_path, file, arguments)).start()
                for file, arguments in stage.arguments(tmp_path).items()
            ]
            stage.play(player, Bench(tmp_path, respawn=graphs[0].start))
            for graph in graphs:
                graph.stop()
