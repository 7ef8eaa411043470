from functools import partial
from itertools import product

import pytest

from display_nodes.lamps import parameters
from display_nodes.lamps.emulator import EmulatedLamps
from duocade_kit import BadInput, Lamps
from duocade_parts.emulated.observed import Observed
from duocade_parts.piface import PiFace
from support.parts import configured
from support.processes import wait_until

LIT = Lamps(1, 2, 3, p1_green=True, p2_red=True)
ON_GPIO = {"pins.red": 17, "pins.green": 27, "pins.blue": [22, 23], "pins.p1_red": "piface7"}


def bench(values=(), **more):
    setting, shown = configured(parameters, values, **more), []
    emulator = EmulatedLamps(setting)

    def look():
        if [emulator.shown()] != shown[-1:]:
            shown.append(emulator.shown())

    return lambda: Observed(emulator.open(), look), emulator, shown


@pytest.mark.parametrize("active_low", [False, True])
@pytest.mark.parametrize("wiring", [{}, ON_GPIO, {"piface_board": 2}])
def test_every_colour_and_lamp_is_shown_and_all_are_off_at_exit(wiring, active_low):
    opener, _, shown = bench(wiring, active_low=active_low)
    driver = opener()
    wanted = [
        Lamps(*colour, *(bool(count >> bit & 1) for bit in range(4)))
        for count, colour in enumerate(product(range(4), repeat=3))
    ]
    for lamps in wanted:
        driver.serve(lamps)
    driver.close()
    assert shown == [*wanted, Lamps()]


def test_the_colour_is_six_bits_on_the_pifaces_outputs():
    opener, emulator, _ = bench()
    opener().serve(LIT)
    assert sum(emulator.piface.output(bit) << bit for bit in range(8)) == 0b11_10_01


def test_only_the_cabinets_own_lamps_are_touched():
    opener, emulator, shown = bench(parts=["seat_lamps"])
    emulator.board.chips.clear()
    opener().serve(LIT)
    assert shown == [Lamps(p1_green=True, p2_red=True)]


def test_another_user_of_the_piface_neither_disturbs_nor_is_disturbed():
    opener, emulator, shown = bench()
    other = partial(PiFace, "buttons", emulator.board, 0)
    other().write_outputs(0x80, 0x80)
    opener().serve(LIT)
    other().close()
    assert (shown, emulator.shown(), emulator.piface.output(7)) == ([LIT], LIT, True)


def test_a_piface_that_lost_its_power_is_set_up_again(working):
    opener, emulator, shown = bench()
    worker, log = working(opener, LIT)
    wait_until(lambda: shown)
    emulator.piface.reset()
    worker.want(LIT)
    wait_until(lambda: "working" in log)
    assert (log[0], shown) == ("lamps gets no answer from PiFace 0", [LIT, Lamps(), LIT])


def test_a_piface_cannot_dim():
    with pytest.raises(BadInput, match=r"pins.red takes two pins, or one GPIO pin"):
        bench({"pins.red": "piface0"})
