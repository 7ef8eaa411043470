"""The two boards on a network, and cabinets that must not meet."""

from contextlib import ExitStack

import pytest

from duocade_bus.testing import Player
from support.command import command
from support.executables import Executables, installed
from support.networks import another_machine, two_hosts

INVADERS = {"game": "space_invaders", "options": "fire_rate=0", "profile": "sim", "headless": True}


@pytest.fixture
def hosts():
    with two_hosts() as pair:
        yield pair


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def test_a_cut_cable_pauses_the_match_and_what_is_tapped_meanwhile_is_dropped(
    hosts, stack, tmp_path
):
    controller, display = hosts
    with controller.entered():
        arguments = INVADERS | {"peer": display.address}
        apart = another_machine(tmp_path)
        nodes = Executables(tmp_path, "controller", arguments, lambda it: apart + installed(it))
        inputs = stack.enter_context(nodes).start()
        hands = stack.enter_context(Player())
    with display.entered():
        arguments = INVADERS | {"peer": controller.address, "record": tmp_path / "bag"}
        outputs = stack.enter_context(Executables(tmp_path, "display", arguments)).start()
        eyes = stack.enter_context(Player())

    eyes.wait_for(phase="opening")
    hands.press("start")
    hands.set(p1_b=1)
    eyes.wait_until(lambda: eyes.state.phase == "playing" and "p1_b" in eyes.state.controls)

    controller.cable("down")
    assert "p1_b" not in eyes.wait_for(paused="link").controls
    hands.press("reset")
    hands.set(p1_b=0, p2_a=1)
    paused, seen = eyes.state, len(eyes.states)
    eyes.wait_until(lambda: eyes.state.tick > paused.tick + 20)
    controller.cable("up")
    eyes.wait_for(paused="")
    hands.set(dial=7)
    eyes.wait_until(lambda: eyes.state.controls["dial"] == 7)
    assert "p1_b" not in eyes.state.controls
    eyes.wait_until(lambda: "p2_a" in eyes.state.controls)
    assert {(state.phase, state.seed) for state in eyes.states[seen:]} == {("playing", paused.seed)}
    assert not any("p1_b" in state.controls for state in eyes.states[seen:])

    outputs.stop()
    inputs.stop()
    assert command("verify", tmp_path / "bag").status == 0


def test_a_board_whose_cable_is_out_at_the_start_says_so(hosts, duocade):
    controller, display = hosts
    controller.cable("down")
    display.wait_for_carrier(present=False)
    with display.entered():
        game = duocade("play", "--headless", "--board", "display", "--peer", controller.address)
    assert game.wait(30) == 2
    assert "cannot be reached: cable is not connected" in game.err


def never_meet(one, other):
    for player in (one, other):
        player.wait_for(phase="opening")
    one.press("start")
    one.wait_for(phase="playing")
    since = other.state.tick
    other.wait_until(lambda: other.state.tick > since + 60)
    assert {state.phase for state in other.states} == {"opening"}
    assert {state.seed for state in one.states}.isdisjoint(state.seed for state in other.states)


def test_default_graphs_on_one_network_never_meet(hosts, stack, duocade):
    players = []
    for host in hosts:
        with host.entered():
            env = {
                "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
                "FASTRTPS_DEFAULT_PROFILES_FILE": None,
                "FASTDDS_DEFAULT_PROFILES_FILE": None,
            }
            duocade("play", "space_invaders", "--headless", env=env)
            players.append(stack.enter_context(Player()))
    never_meet(*players)


@pytest.mark.slow
def test_cabinets_in_two_ros_namespaces_never_meet(stack, duocade):
    for namespace in ("left", "right"):
        duocade("play", "space_invaders", "--headless", "--namespace", namespace)
    never_meet(stack.enter_context(Player("left")), stack.enter_context(Player("right")))


def test_a_second_game_in_one_namespace_stops_and_says_what_to_do(duocade, player, tmp_path):
    with Executables(tmp_path, "sim", INVADERS) as bare:
        first = duocade("play", "bow_and_arrow", "--headless")
        player.wait_for(game="bow_and_arrow")
        for second in (duocade("play", "--headless"), bare.start("game").running["game"]):
            assert second.wait(30) == 2
            assert "--namespace NAME" in second.err
    assert {state.game for state in player.states} == {"bow_and_arrow"}
    first.interrupt()
