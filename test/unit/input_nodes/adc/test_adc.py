from functools import partial

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from duocade_kit import BadInput
from duocade_parts.device import Listener
from input_nodes.adc import driver, parameters, protocol
from input_nodes.adc.axis import Steadier
from input_nodes.adc.emulator import EmulatedAdc
from support.parts import configured
from support.processes import wait_until


class Bench:
    def __init__(self, values=(), **more):
        self.setting = configured(parameters, values, **more)
        self.chip, self.axes = EmulatedAdc(self.setting), {}
        self.open = partial(self.chip.open, Listener(axes=self._report))
        self.adc = self.open()

    def _report(self, axes, stamp_us):
        self.axes = axes

    def read(self, times=1, **values):
        self.chip.move(values)
        for _ in range(times):
            self.adc.serve()
        return self.axes


def test_the_bytes_are_the_datasheets():
    assert protocol.request(10, 5) == [0x01, 0xD0, 0x00]
    assert protocol.request(12, 5) == [0x07, 0x40, 0x00]
    assert protocol.reading(10, [0xFF, 0xFB, 0xFF]) == 4095
    assert protocol.reading(12, [0xFF, 0xEA, 0xBC]) == 0xABC


@given(st.lists(st.integers(0, 4095), min_size=1, max_size=5))
@example([2048, 2049, 2047, 1, 0, 4094, 4095])
def test_an_mcp3208s_values_arrive_unchanged(values):
    bench = Bench()
    for value in values:
        axes = bench.read(6, dial=value, stick_y=4095 - value)
        assert axes == {"stick_x": 2048, "stick_y": 4095 - value, "dial": value}


def test_an_mcp3008_reaches_both_ends():
    axes = Bench(chip="mcp3008").read(stick_x=0, stick_y=4095, dial=1000)
    assert axes == {"stick_x": 0, "stick_y": 4095, "dial": pytest.approx(1000, abs=2)}


def test_calibration_stretches_centres_and_inverts():
    bench = Bench({"stick_y.low": 3900, "stick_y.centre": 1900, "stick_y.high": 100})
    for reading, value in ((4095, 0), (2900, 1024), (1900, 2048), (100, 4095), (0, 4095)):
        bench.chip.voltages[1] = reading / 4095
        assert bench.read()["stick_y"] == value


def test_a_centre_outside_the_ends_is_refused():
    with pytest.raises(BadInput, match=r"dial.centre must be between .* 2048 is not between 0"):
        Bench({"dial.high": 1023})


def test_conversions_are_averaged():
    bench, readings = Bench(), iter([1000, 1100, 900, 1040] * 3)
    bench.chip.board.chips[0, 1] = lambda sent: list(next(readings).to_bytes(3, "big"))
    assert bench.read()["dial"] == 1010


def test_jitter_moves_nothing_and_a_real_move_is_not_delayed():
    steadier = Steadier(6)
    assert {steadier.follow(value) for value in (900, 904, 897, 903, 900, 895) * 9} == {900}
    assert steadier.follow(910) == 910


def test_where_there_is_no_dial_the_stick_turns_it(monkeypatch):
    now = [0]
    monkeypatch.setattr(driver, "steady_us", lambda: now[0])
    bench = Bench({"dial.channel": "none", "dial_sweep": 2})
    assert "dial" not in bench.read(dial=7, stick_x=0)
    now[0] += 500_000
    assert bench.read(stick_x=2100)["dial"] == 1024
    now[0] += 500_000
    assert bench.read()["dial"] == 1024


def test_a_line_that_floats_high_is_no_converter():
    bench = Bench()
    bench.chip.board.chips[0, 1] = lambda sent: [255] * 3
    with pytest.raises(BadInput, match=r"^adc gets no answer from an MCP3208; check its wiring"):
        bench.open()


def test_a_failure_lets_the_stick_go_until_the_part_is_back(working):
    bench = Bench()
    bench.chip.move({"stick_x": 0})
    _, log = working(bench.open)
    bench.chip.board.broken = True
    wait_until(lambda: log and bench.axes == {})
    bench.chip.board.broken = False
    wait_until(lambda: log[-1] == "working")
    assert bench.axes["stick_x"] == 0
