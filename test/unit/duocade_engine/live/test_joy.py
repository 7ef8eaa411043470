from duocade_engine.live.joy import PadMapping
from duocade_engine.messages.inputs import Pad


def read(*pads):
    mapping = PadMapping()
    for pad in pads:
        mapping.read(pad)
    return mapping


def test_left_and_forward_are_positive_in_ros():
    assert read(Pad([1.0, 1.0])).axes == {"stick_x": 0, "stick_y": 4095}


def test_short_arrays_and_wild_values_do_no_harm():
    mapping = read(Pad([-7.0], [1]))
    assert (mapping.axes, mapping.buttons) == ({"stick_x": 4095}, {"p1_a": 1})


def test_the_stick_turns_the_dial_and_it_stays_when_let_go():
    mapping = read(Pad([1.0, 0, 0, 0]))
    mapping.turn(300_000)
    mapping.read(Pad([0, 0, 0, 0]))
    mapping.turn(300_000)
    assert mapping.axes["dial"] == 1024


def test_the_dials_own_axis_sets_it_outright():
    assert read(Pad([0, 0, 0, -0.5])).axes["dial"] == 3072
