import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from display_nodes.digits import parameters
from display_nodes.digits.emulator import EmulatedDigits
from duocade_kit import BadInput
from support.parts import configured
from support.processes import wait_until


def bench(values=(), **more):
    setting, shown = configured(parameters, values, **more), []
    emulator = EmulatedDigits(setting)
    emulator.board.watchers.append(lambda pin: shown.append(emulator.shown()))
    return emulator.open, emulator, shown


@given(st.lists(st.text("0123456789 ", min_size=4, max_size=4), max_size=5), st.booleans())
@example(["0000", "1111", "    ", " 7 0"], True)
def test_the_emulator_sees_what_was_wanted_and_nothing_between(frames, active_low):
    opener, emulator, shown = bench(active_low=active_low)
    digits = opener()
    for frame in frames:
        for _ in range(10):  # so that frames also change in the middle of a pass
            digits.serve(frame)
        assert emulator.shown() == frame
    assert set(shown) <= {*frames, "    "}


def test_one_digit_is_selected_at_a_time_with_its_bcd():
    opener, emulator, _ = bench()
    digits, ports = opener(), []
    for _ in range(4):
        assert digits.serve("1290") == 0.003
        pins = (23, 22, 27, 17, 12, 16, 20, 21)
        ports.append(int("".join(str(int(emulator.board.outputs[pin])) for pin in pins), 2))
    assert ports == [0x17, 0x2B, 0x9D, 0x0E]


def test_dark_digits_let_the_loop_rest():
    digits = bench()[0]()
    assert [digits.serve("    ") for _ in range(5)][-1] is None


def test_they_come_back_after_a_failure_and_are_off_at_exit(working):
    opener, emulator, _ = bench()
    worker, log = working(opener, "1234")
    emulator.board.broken = True
    wait_until(lambda: log)
    emulator.board.broken = False
    wait_until(lambda: log[-1] == "working" and emulator.shown() == "1234")
    worker.close()
    assert (emulator.shown(), emulator.board.outputs) == ("    ", {})


@pytest.mark.parametrize(
    ("pins", "message"), [([4, 5, 6], "4 pins in pins.bcd, not 3"), ([4, 5, 6, 12], "GPIO12")]
)
def test_wrong_pins_are_refused(pins, message):
    with pytest.raises(BadInput, match=message):
        bench({"pins.bcd": pins})[0]()


def test_dimmed_digits_are_lit_for_that_share_of_each_turn():
    opener, emulator, _ = bench(brightness=25, dwell=0.004)
    digits = opener()
    turns = [(digits.serve("1234"), emulator.board.outputs[12]) for _ in range(9)]
    assert turns[:2] == [(pytest.approx(0.001), 0), (pytest.approx(0.003), 1)]
    assert emulator.shown() == "1234"
