import pytest

from display_nodes.web.parameters import GRACE_MS, LISTEN
from duocade_app.graph.launch_arguments import launch_plan
from duocade_app.graph.table import members
from duocade_kit import BadInput


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8080", "127.0.0.1:8080"),
        (" LocalHost:0 ", "127.0.0.1:0"),
        ("0.0.0.0:8080", "0.0.0.0:8080"),
        ("[0:0::1]:80", "[::1]:80"),
        ("", ""),
    ],
)
def test_it_listens_on_loopback_unless_an_address_is_given(typed, meant):
    assert LISTEN.parse(typed) == meant


@pytest.mark.parametrize(
    "typed", ["65536", "-1", "0.0.0.0", "pi:80", "http://0.0.0.0:80", "::1:80"]
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(BadInput, match=r"such as 0\.0\.0\.0:8080"):
        LISTEN.parse(typed)


def parameters_of(file, **arguments):
    return {each.row.name: each.parameters for each in members(launch_plan(file, arguments))}


@pytest.mark.parametrize("profile", ["sim", "emulated", "hardware"])
def test_the_launch_argument_adds_the_node_in_every_profile(profile):
    assert "web" not in parameters_of("display", profile=profile)
    nodes = parameters_of("display", profile=profile, web="8080")
    assert nodes["web"] == {"listen": "127.0.0.1:8080"}
    assert nodes["game"]["grace"] == GRACE_MS / 1000


def test_a_config_turns_it_on_too(tmp_path):
    config = tmp_path / "web.yaml"
    config.write_text("/**/web:\n  ros__parameters:\n    listen: 8080\n    max_visitors: 9\n")
    wanted = {"listen": "127.0.0.1:8080", "max_visitors": 9}
    assert parameters_of("sim", config=str(config))["web"] == wanted


def test_the_controller_board_serves_no_page():
    with pytest.raises(BadInput, match="served by the display board"):
        parameters_of("controller", web="8080")
