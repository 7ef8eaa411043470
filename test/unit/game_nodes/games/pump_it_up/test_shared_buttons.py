"""A cabinet with five buttons, each of which is a panel and another game's button too."""

import pytest

from duocade_kit import ticks
from support.dancing import Dancer, chart_in

# As config/all_five.yaml has them.
UL, UR, C = ("p1_ul", "p1_a"), ("p1_ur", "p2_a"), ("p1_c", "start")
DL, DR = ("p1_dl", "p1_b"), ("p1_dr", "p2_b")


def test_on_the_list_each_is_its_panel_alone():
    dancer = Dancer(preset="arcade")
    for buttons in (DR, DR, DL, UR, UR, UL, C, UR):
        dancer.tap(*buttons)
    assert dancer.rules.board == "nabiya_normal single timed"


@pytest.mark.parametrize(("notes", "buttons"), [("00200 , 00300", C), ("20000 , 30000", DL)])
def test_a_long_hold_neither_retries_nor_gives_up(notes, buttons):
    dancer = Dancer.on(chart_in(notes), judge="timed")
    dancer.press(0, *buttons, release=False)
    dancer.go_to(1_000_000)
    assert dancer.rules.holding
    dancer.release(2_000_000, *buttons)
    assert dancer.finish() == [1000]
    assert dancer.match.ticks < ticks(seconds=6)
