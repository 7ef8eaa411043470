"""One node's executable: its help, its arguments and its parameters."""

import pytest
from rclpy.parameter import Parameter
from rclpy.parameter_client import AsyncParameterClient

from duocade_app.graph.launch_files import LAUNCH_VARIABLE
from support.executables import installed
from support.processes import Process


def test_help_lists_the_parameters_and_starts_nothing(start):
    node = start(*installed("game"), "--help")
    assert (node.wait(30), node.err) == (0, "")
    assert "lockstep: run ticks only" in node.out


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--seed", "4"], "--ros-args -p NAME:=VALUE"),
        (["--ros-args", "-p", "seed"], "ROS cannot start"),
        (["--ros-args", "--seed"], "--seed"),
    ],
)
def test_an_argument_that_it_cannot_use_is_refused(start, words, reason):
    node = start(*installed("game"), *words)
    assert node.wait(30) == 2
    assert reason in node.err
    assert "Traceback" not in node.err


def test_a_node_whose_launch_has_already_gone_ends(start):
    gone = Process("true")
    gone.end()
    start(*installed("joy"), env={LAUNCH_VARIABLE: str(gone.pid)}).ends_cleanly()


def test_only_some_parameters_can_be_set_in_play_and_only_within_range(duocade, player):
    duocade("play", "colors", "--no-record", env={"SDL_VIDEODRIVER": "dummy"})
    clients = {name: AsyncParameterClient(player.node, name) for name in ("speaker", "game")}
    player.wait_for(game="colors")
    player.wait_until(lambda: all(client.services_are_ready() for client in clients.values()))

    def answer(future):
        player.wait_until(future.done)
        return future.result()

    def refusal(node, name, value):
        [result] = answer(clients[node].set_parameters([Parameter(name, value=value)])).results
        return "" if result.successful else result.reason

    assert refusal("speaker", "volume", 30.0) == ""
    assert "100" in refusal("speaker", "volume", 101)
    assert "must be a number" in refusal("speaker", "volume", "loud")
    assert "read-only" in refusal("game", "seed", 4)
    assert "only when the node starts" in refusal("game", "use_sim_time", True)
    assert answer(clients["speaker"].get_parameters(["volume"])).values[0].integer_value == 30
