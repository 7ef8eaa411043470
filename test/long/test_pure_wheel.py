"""The pure wheel, in an environment of its own, beside the install with ROS."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.cabinets import ROOT
from support.domains import free_domain
from support.no_ros import play_red_with_keys
from support.processes import DUOCADE
from support.xvfb import Xvfb

# The ROS wheels set the first two, and neither may reach another environment.
APART = dict.fromkeys(("LD_LIBRARY_PATH", "_ROS_WHEELS_BOOTSTRAP_COMPLETE", "PYTHONPATH"))


@pytest.fixture(scope="module")
def pure(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pure")
    uv = shutil.which("uv", path=Path(sys.executable).parent) or pytest.skip("it needs uv")
    env = {name: value for name, value in os.environ.items() if name not in APART}
    env |= {"DUOCADE_ROS": "none", "CC": "false", "CXX": "false"}

    def run(*words):
        subprocess.run([uv, "--quiet", *map(str, words)], env=env, check=True)

    run("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("duocade-*-py3-none-any.whl")
    run("venv", "--python", sys.executable, folder / "venv")
    run("pip", "install", "--python", folder / "venv", wheel)
    assert not list(folder.glob("venv/lib/*/site-packages/rclpy*"))
    return folder / "venv" / "bin" / "duocade"


def test_each_install_plays_with_real_keys_and_the_other_verifies_its_bag(
    pure, start, tmp_path, monkeypatch
):
    pytest.importorskip("rclpy")
    monkeypatch.chdir(tmp_path)
    installs = {pure: APART, DUOCADE: {}}
    with Xvfb() as desktop, free_domain() as domain:
        monkeypatch.setenv("ROS_DOMAIN_ID", domain)
        for player, checker, bag in ((pure, DUOCADE, "plain"), (DUOCADE, pure, "graph")):
            game, result = play_red_with_keys(start, desktop, [player], bag, installs[player])
            assert ("no graph" in game.err) == (player == pure)
            assert start(checker, "verify", bag, "--json", env=installs[checker]).result() == result
