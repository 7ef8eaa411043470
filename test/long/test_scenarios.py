"""The scenarios of test/launch that `make test` has no time for."""

import pytest

from support.domains import free_domain
from support.scenarios import QUICK, SCENARIOS, play_on_executables


@pytest.mark.parametrize("name", [name for name in SCENARIOS if name not in QUICK])
def test_scenario(name, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with free_domain() as domain:
        monkeypatch.setenv("ROS_DOMAIN_ID", domain)
        play_on_executables(name, tmp_path)
