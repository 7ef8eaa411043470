"""The real `ros2` command at a launched cabinet. The manual's own lines run in test/docs/live."""

import re
import sys

import yaml

from duocade_app.graph.launch_arguments import launch_plan
from duocade_bus.testing import Player
from support.bags import result
from support.ros2 import ROS2, ros2_launch

GOAL = "{game: colors, seed: 7, options: [rounds=1, reveal_seconds=0.2], bots: ['1', '2']}"


def test_it_sets_and_dumps_parameters_and_plays_a_goal(start, tmp_path):
    def ros2(*words):
        process = start(sys.executable, ROS2, *words)
        assert process.wait(60) == 0, process.err
        return process.out

    def param(verb, *words):
        return ros2("param", verb, "--no-daemon", "--spin-time", 0, "--timeout", 30, *words)

    with Player() as player:
        ros2_launch(start, "duocade", "sim.launch.py", "options:=colors.rounds=3")
        player.wait_for(game="menu", timeout=60)

    assert "successful" in param("set", "/speaker", "volume", 30)
    dumps = "".join(param("dump", node) for node in ("/speaker", "/window", "/game"))
    assert len(yaml.safe_load(dumps)) == 3
    (tmp_path / "dump.yaml").write_text(dumps)
    settings = launch_plan("sim", {"config": str(tmp_path / "dump.yaml")}).settings
    assert settings["speaker"]["volume"] == 30
    assert settings["game"]["options"] == ("colors.rounds=3",)

    played = ros2("action", "send_goal", "/game/play", "duocade/action/PlayMatch", GOAL)
    fields = dict(re.findall(r"^\s*(digest|bag): '?(.*?)'?$", played, re.MULTILINE))
    assert "SUCCEEDED" in played
    assert result("verify", fields["bag"])["digest"] == fields["digest"]
