from dataclasses import replace

import pytest

from duocade_kit import PANELS, Match, Start
from game_nodes.games.pump_it_up import GAME
from support.dancing import Dancer, chart_of, resources_for

EVERY_PANEL = [f"p1_{panel}" for panel in PANELS]


def points(dancer):
    dancer.finish()
    return dancer.rules.performance.lanes[0].points


@pytest.mark.parametrize(
    ("time_us", "score"), [(499_999, 0), (500_000, 1000), (999_999, 1000), (1_000_000, 0)]
)
def test_classic_counts_a_press_while_its_step_is_on_the_target(time_us, score):
    dancer = Dancer.on(chart_of("", "p1_c", "", ""))
    dancer.press(time_us, "p1_c")
    assert dancer.finish() == [score]


def test_classic_scores_each_panel_of_a_pair_and_a_wrong_press_costs_nothing():
    dancer = Dancer.on(chart_of("p1_ul p1_dr", "p1_dl p1_ur"))
    dancer.press(100_000, "p1_ul", "p1_dr", "p1_c")
    dancer.press(600_000, "p1_dl", "p1_c", "p1_dr")
    assert dancer.finish() == [750]


@pytest.mark.parametrize("judge", ["classic", "timed"])
def test_four_panels_at_once_all_register(judge):
    buttons = ["p1_ul", "p1_dr", "p2_dl", "p2_ur"]
    dancer = Dancer.on(chart_of(" ".join(buttons)), mode="double", judge=judge)
    dancer.press(0, *buttons, release=False)
    assert dancer.finish() == [1000]


@pytest.mark.parametrize("judge", ["classic", "timed"])
def test_a_held_panel_counts_for_one_step_only(judge):
    dancer = Dancer.on(chart_of("p1_c", "p1_c", every_ms=100), judge=judge)
    dancer.press(50_000, "p1_c", release=False)
    dancer.finish()
    assert dancer.rules.performance.lanes[0].hits == 1


def test_a_step_counts_for_one_press_only():
    dancer = Dancer.on(chart_of("p1_c", "p1_ul"))
    dancer.press(0, "p1_c")
    dancer.press(200_000, "p1_c")
    assert dancer.finish() == [500]


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize(
    ("error_us", "earned"),
    [(22_500, 5), (22_501, 4), (45_000, 4), (45_001, 2), (90_000, 2), (90_001, 0),
     (135_000, 0), (135_001, -6), (180_000, -6), (180_001, -12)],
)  # fmt: skip
def test_timed_grades_a_press_by_its_stamp(sign, error_us, earned):
    dancer = Dancer.on(chart_of("p1_c"), judge="timed")
    dancer.press(sign * error_us, "p1_c")
    assert points(dancer) == earned
    assert dancer.rules.scores() == [max(earned, 0) * 200]


@pytest.mark.parametrize(("error_us", "word"), [(-60_000, "<EARLY"), (60_000, "<LATE")])
def test_timed_shows_early_or_late(error_us, word):
    dancer = Dancer.on(chart_of("p1_c", ""), judge="timed")
    dancer.press(error_us, "p1_c")
    dancer.go_to(300_000)
    assert word in dancer.screen


def test_timed_gives_a_press_to_the_nearest_step():
    dancer = Dancer.on(chart_of("p1_c", "p1_c", every_ms=150), judge="timed")
    dancer.press(140_000, "p1_c")
    assert points(dancer) == -12 + 5


@pytest.mark.parametrize("every_us", [50_000, 170_000, 500_000])
def test_mashing_every_panel_scores_worse_than_honest_play_even_on_the_beat(every_us):
    steps = ["p1_ul", "p1_c", "p1_dl p1_dr", "p1_ur"] * 2
    honest, masher = (Dancer.on(chart_of(*steps), judge="timed") for _ in range(2))
    for number, step in enumerate(steps):
        honest.press(number * 500_000 + 80_000, *step.split())
    for time_us in range(0, 4_000_000, every_us):
        masher.press(time_us, *EVERY_PANEL)
    assert masher.finish() < honest.finish() == [400]


@pytest.mark.parametrize("grace_us", [30_000, 200_000])
@pytest.mark.parametrize(("judge", "last_us"), [("classic", 499_999), ("timed", 180_000)])
def test_a_verdict_waits_out_the_grace_for_a_late_press(grace_us, judge, last_us):
    def hits(delay_us):
        chart = chart_of("p1_c", "", "")
        dancer = Dancer.on(chart)
        start = replace(Start.of(GAME, 1, {"song": "test", "judge": judge}), grace_us=grace_us)
        dancer.match = Match(GAME, start, resources_for(chart).get)
        dancer.rules = dancer.match.rules
        dancer.press(last_us, "p1_c", delay_us=delay_us)
        dancer.finish()
        return dancer.rules.performance.lanes[0].hits

    assert (hits(grace_us), hits(grace_us + 40_000)) == (1, 0)


def test_a_pause_does_not_move_the_steps():
    dancer = Dancer.on(chart_of("p1_c", "p1_ul"), judge="timed")
    dancer.press(0, "p1_c")
    dancer.tap("pause")
    dancer.wait(100)
    dancer.tap("pause")
    dancer.press(500_000, "p1_ul")
    assert dancer.finish() == [1000]


def test_a_result_is_cut_to_one_decimal():
    dancer = Dancer.on(chart_of("p1_c", "p1_c", "p1_c"))
    dancer.press(0, "p1_c")
    dancer.press(500_000, "p1_c")
    dancer.finish()
    assert dancer.match.summary().scores == (66.6,)
    assert "66.6%" in dancer.screen
