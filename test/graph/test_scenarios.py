"""The scenarios of test/launch, on the same executables, for a machine with no launch_testing."""

import pytest

from support.scenarios import QUICK, play_on_executables


@pytest.mark.parametrize("name", QUICK)
def test_scenario(name, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    play_on_executables(name, tmp_path)
