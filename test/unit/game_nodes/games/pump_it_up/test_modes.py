import pytest

from duocade_kit import Entry
from support.dancing import Dancer, chart_of

TWO_LANES = chart_of("p1_ul p2_ur", "p1_c p2_c", "p2_dr", "p2_dl")


def standing(board, best):
    return {"board": board, "name": "", "best": best, "total": best, "rounds": 0, "matches": 1}


def test_single_is_player_1s_lane_alone():
    dancer = Dancer.on(TWO_LANES, mode="single")
    dancer.press(0, "p1_ul", "p2_ur")
    assert dancer.finish() == [500]
    assert dancer.rules.winner is None


def test_versus_goes_to_the_higher_percentage_and_not_to_more_hits():
    dancer = Dancer.on(TWO_LANES, mode="versus")
    dancer.press(0, "p1_ul", "p2_ur")
    dancer.press(500_000, "p1_c", "p2_c")
    dancer.press(1_000_000, "p2_dr")
    assert dancer.finish() == [1000, 750]
    assert dancer.rules.winner == 1
    assert "Player 1 wins" in dancer.screen


def test_equal_percentages_tie():
    dancer = Dancer.on(TWO_LANES, mode="versus")
    dancer.press(0, "p1_ul", "p2_ur")
    dancer.press(500_000, "p2_c")
    assert dancer.finish() == [500, 500]
    assert dancer.rules.winner is None
    assert "tie" in dancer.screen


def test_double_is_both_lanes_for_one_score():
    dancer = Dancer.on(TWO_LANES, mode="double")
    dancer.press(0, "p1_ul", "p2_ur")
    dancer.press(1_000_000, "p2_dr")
    assert dancer.finish() == [500]


@pytest.mark.parametrize("step", ["p1_dl", "p2_dl"])
def test_in_versus_a_chart_with_one_lane_gives_both_players_that_lane(step):
    dancer = Dancer.on(chart_of(step), mode="versus")
    dancer.press(0, "p2_dl")
    assert dancer.finish() == [0, 1000]
    assert dancer.rules.winner == 2


def test_each_song_mode_and_judge_has_its_own_board():
    dancer = Dancer.on(TWO_LANES, mode="versus", judge="timed")
    dancer.finish()
    assert dancer.rules.entries() == [Entry(n, 0, "test_0 versus timed") for n in (1, 2)]
    assert Dancer(song="Nabiya").rules.board == "nabiya single classic"


@pytest.mark.parametrize(("best", "said"), [(499, "NEW BEST"), (500, "Best 50.0%")])
def test_beating_the_best_is_announced(best, said):
    scores = [standing("test_0 single classic", best), standing("test_0 single timed", 1000)]
    dancer = Dancer.on(TWO_LANES, resources={"scores": scores})
    dancer.press(0, "p1_ul")
    dancer.finish()
    assert said in dancer.screen
    assert dancer.heard[-1].name.endswith("new_best") == (said == "NEW BEST")


def test_stored_scores_never_change_the_digest():
    summaries = []
    for scores in ([], [standing("test_0 single classic", 1000)]):
        dancer = Dancer.on(TWO_LANES, resources={"scores": scores}, bots=["1"])
        dancer.finish()
        summaries.append(dancer.match.summary())
    assert summaries[0] == summaries[1]


def test_a_changed_chart_changes_the_digest():
    assert Dancer.on(TWO_LANES).match.digest != Dancer.on(chart_of("p1_c")).match.digest


def test_the_centre_panel_leaves_the_result_after_a_second():
    dancer = Dancer.on(TWO_LANES)
    dancer.finish()
    dancer.tap("p1_c")
    assert not dancer.match.left
    dancer.wait(60)
    dancer.tap("p1_c")
    assert dancer.match.left == "again"
