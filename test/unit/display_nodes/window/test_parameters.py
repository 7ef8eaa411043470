from pathlib import Path

import pytest
import yaml

from display_nodes.window.input.key_names import SCANCODES, check_input
from display_nodes.window.parameters import KEYS, PARAMETERS, SIZE
from duocade_bus.parameters import from_ros
from duocade_engine.messages.cabinet import CabinetSettings
from duocade_kit import BUTTONS, BadInput

ROOT = Path(__file__).parents[4]


def test_the_shipped_config_lists_every_default():
    listed = yaml.safe_load((ROOT / "config/keys.yaml").read_text())["/**/window"][
        "ros__parameters"
    ]
    listed |= {f"keys.{action}": keys for action, keys in listed.pop("keys").items()}
    listed["profile"] = "sim"  # the graph table sets it
    assert set(listed) == {option.name for option in PARAMETERS}
    assert [from_ros(o, listed[o.name]) for o in PARAMETERS] == [o.default for o in PARAMETERS]


def test_every_button_has_a_key_of_its_own():
    keys = [key for button in BUTTONS for key in KEYS[button].default if key in SCANCODES]
    assert len(keys) == len(set(keys))
    assert all(KEYS[button].default[0] in SCANCODES for button in BUTTONS)


def test_the_scancodes_are_sdls():
    import pygame

    spelt = {
        "enter": "return", "print screen": "printscreen", "left ": "l", "right ": "r",
        "lbracket": "leftbracket", "rbracket": "rightbracket", "keypad ": "kp_",
        "kp_return": "kp_enter", "super": "gui", " ": "",
    }  # fmt: skip
    for name, code in SCANCODES.items():
        for ours, theirs in spelt.items():
            name = name.replace(ours, theirs)
        assert getattr(pygame, f"KSCAN_{name.upper()}") == code


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        (" SPACE ", "space"),
        ("Esc", "escape"),
        ("Return", "enter"),
        ("left_shift", "left shift"),
        ("KP7", "keypad 7"),
        ("Num 7", "keypad 7"),
        (",", "comma"),
        ("-", "minus"),
        ("Pad 2  Button 03", "pad2 button 3"),
        ("pad1_hat_UP", "pad1 hat up"),
        ("gamepad1 axis 2 -", "pad1 axis 2-"),
    ],
)
def test_a_key_may_be_spelt_as_people_do(typed, standard):
    assert check_input(typed) == standard


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("spcae", "did you mean 'space'"),
        ("pad1 buton 0", "did you mean 'button'"),
        ("pad1 hat upp", "did you mean 'up'"),
        ("pad9 button 0", "pad1 to pad4"),
        ("pad1 button 2+", "'pad1 button 0'"),
        ("True", "in quotes"),
    ],
)
def test_an_unknown_key_is_refused_with_advice(typed, advice):
    with pytest.raises(BadInput, match=advice):
        KEYS["p1_a"].parse(typed)


@pytest.mark.parametrize("given", ["800x600", "800 X 600", "800×600", [800, 600]])
def test_a_size_may_be_spelt_as_people_do(given):
    assert from_ros(SIZE, given) == "800x600"


@pytest.mark.parametrize("given", ["800", "10x10", "99999x600", "big"])
def test_an_unusable_size_is_refused(given):
    with pytest.raises(BadInput, match="WIDTHxHEIGHT"):
        SIZE.parse(given)


@pytest.mark.parametrize(("profile", "level"), [("sim", 90), ("emulated", 255)])
def test_the_cabinets_brightness_dims_a_matrix_that_has_no_driver(visit, profile, level):
    visitor = visit(None, {"profile": profile})
    listeners = {topic.name: take for topic, take in visitor.window.listeners()}
    listeners["display/matrix"](b"\xff" * 64 * 64 * 3)
    listeners["cabinet/settings"](CabinetSettings(brightness=10))
    assert set(visitor.scene.frame.matrix) == {level}
