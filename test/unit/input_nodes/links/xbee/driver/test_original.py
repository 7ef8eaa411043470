import pytest

from input_nodes.links.protocol import packets
from input_nodes.links.xbee.driver.original import NOT_ORIGINAL, OriginalReceiver
from support.radio import MS, SECOND


@pytest.fixture
def reports():
    return []


@pytest.fixture
def receiver(reports):
    return OriginalReceiver(reports.append, "stick_y")


@pytest.mark.parametrize(("reading", "level"), [(0, 0), (2048, 2048), (4095, 4095), (1000, 983)])
def test_the_stick_comes_back_to_twelve_bits(receiver, reports, reading, level):
    receiver.receive(bytes([reading * 125 // 4095]), SECOND)
    assert reports[-1].values == {"stick_y": level}


def test_a_tap_inside_one_clump_is_found_and_dated(receiver, reports):
    receiver.receive(bytes([0, 0x80, 0x80, 0, 1, 125]), SECOND)
    assert [(report.values, SECOND - report.stamp_us) for report in reports] == [
        ({"stick_y": 0, "p1_a": 1}, 20 * MS),
        ({"stick_y": 0}, 10 * MS),
        ({"stick_y": 4095}, 0),
    ]


def test_bytes_that_the_controller_never_sends_are_ignored(receiver, reports):
    assert not receiver.receive(bytes([126, 127, 254, 255]), SECOND)
    assert not reports
    assert not receiver.status(SECOND).up


def test_silence_lets_go_of_the_button(receiver, reports):
    receiver.receive(b"\x80", SECOND)
    receiver.receive(b"\x80", SECOND + 5 * MS)
    assert receiver.poll(2 * SECOND) == []
    assert receiver.status(2 * SECOND).up
    receiver.poll(receiver.due_us)
    assert [report.values for report in reports] == [{"stick_y": 0, "p1_a": 1}, {}]
    assert not receiver.status(3 * SECOND).up


def test_a_duocade_controller_is_not_mistaken_for_the_original(receiver, reports):
    receiver.receive(packets.encode(packets.Update(0, 1)), SECOND)
    assert not reports
    assert receiver.status(SECOND).reason == NOT_ORIGINAL
