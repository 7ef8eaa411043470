from itertools import groupby, pairwise

import pytest

from duocade_kit import PANELS
from game_nodes.games.pump_it_up.lcd.glyphs import ARROWS, BAD, CENTRE, DL, DR, GOOD, UL, UR
from game_nodes.games.pump_it_up.shipped import BY_NAME
from support.dancing import Dancer, chart_in, chart_of


def lanes(lines):
    return [line[1:6] + line[14:19] for line in lines]


def test_the_panels_stand_in_their_columns():
    everything = " ".join(f"p{seat}_{panel}" for seat in (1, 2) for panel in PANELS)
    dancer = Dancer.on(chart_of(everything), mode="double")
    dancer.go_to(100_000)
    assert PANELS == ("ul", "dl", "c", "ur", "dr")
    assert dancer.lines[1] == f"[{UL}{DL}{CENTRE}{UR}{DR}]      [{ARROWS}]"


def test_each_arrow_is_heaviest_in_the_corner_that_it_points_to():
    glyphs = Dancer().match.draw().text.glyphs
    for arrow, (rows, columns) in {0: (1, 0b11000), 1: (6, 0b11000), 3: (1, 3), 4: (6, 3)}.items():
        assert glyphs[8 * arrow + rows] & columns == columns
        assert not glyphs[8 * arrow + 7 - rows]


def test_steps_scroll_up_the_bottom_three_lines():
    dancer = Dancer.on(chart_of("p1_ul p2_dr", "p1_c"), mode="versus")
    first, second, blank = f"{UL}        {DR}", f"  {CENTRE}       ", " " * 10
    seen = []
    for time_us in (-1_000_000, -900_000, -400_000, 100_000, 600_000):
        dancer.go_to(time_us)
        seen.append(lanes(dancer.lines[1:]))
    assert seen == [
        [blank, blank, blank],
        [blank, blank, first],
        [blank, first, second],
        [first, second, blank],
        [second, blank, blank],
    ]


def test_line_0_shows_good_or_bad_for_each_panel_just_judged():
    dancer = Dancer.on(chart_of("p1_ul p1_dr p2_c", "", ""), mode="versus")
    dancer.press(450_000, "p1_ul")
    dancer.go_to(600_000)
    assert lanes(dancer.lines)[0] == f"{GOOD}   {BAD}  {BAD}  "
    dancer.go_to(1_200_000)
    assert not lanes(dancer.lines)[0].strip()


@pytest.mark.parametrize("every_ms", [30, 70, 100, 110])
def test_the_scroll_moves_at_most_once_in_100_ms_and_loses_no_step(every_ms):
    chart = chart_of(*[f"p1_{PANELS[n * n % 7 % 5]}" for n in range(30)], every_ms=every_ms)
    dancer = Dancer.on(chart, bots=["1=perfect"])
    frames = []
    while not dancer.rules.over:
        frames.append(lanes(dancer.lines[1:]))
        dancer.step()
    stays = [len(list(same)) for _, same in groupby(frames)]
    assert len(stays) > 5
    assert min(stays[:-1]) >= 6
    assert dancer.rules.scores() == [1000]
    assert chart.too_dense == (every_ms < 100)


def bytes_to_send(before, after):
    """Count the changed cells, and a cursor move for each run of them."""
    changed = [
        [a != b for a, b in zip(*pair, strict=True)] for pair in zip(before, after, strict=True)
    ]
    return sum(len(list(run)) + 1 for row in changed for differs, run in groupby(row) if differs)


@pytest.mark.parametrize("song", BY_NAME)
def test_a_real_lcd_keeps_up_with_every_shipped_song(song):
    dancer = Dancer(song=song, mode="versus", judge="timed", bots=["1", "2"])
    frames = []
    while not dancer.rules.over:
        frames.append(dancer.match.draw().text)
        dancer.wait(3)
    assert len({frame.glyphs for frame in frames}) == 1
    assert max(bytes_to_send(a.lines, b.lines) for a, b in pairwise(frames[::2])) <= 40
    assert max(bytes_to_send(a.lines, b.lines) for a, b in pairwise(frames[1::2])) <= 40


@pytest.mark.parametrize(("control", "said"), [("pause", "PAUSED"), ("link_lost", "LINK LOST")])
@pytest.mark.parametrize("song", ["", "twinkle"])
def test_a_pause_says_why(song, control, said):
    dancer = Dancer(song=song)
    dancer.set(**{control: 1})
    assert said in dancer.lines[0]


def test_a_long_title_slides_to_its_end():
    dancer = Dancer()
    for _ in range(3):
        dancer.tap("p1_dr")
    assert "When You" in dancer.screen
    assert dancer.until(lambda: "Maggie" in dancer.screen, limit=600)


def test_holds_rolls_and_mines_are_drawn_below_their_arrows():
    dancer = Dancer.on(chart_in("24010 00010 0001M 33010"), judge="timed")
    dancer.press(0, "p1_ul", "p1_dl", "p1_ur", release=False)
    dancer.wait(6)
    assert [line[1:6] for line in dancer.lines[1:]] == [f"{UL}{DL} {UR} ", f":| {UR} ", f":| {UR}*"]


def test_four_panels_have_straight_arrows_in_their_own_order():
    dancer = Dancer.on(chart_in("1111", kind="dance-single"))
    dancer.go_to(100_000)
    assert dancer.lines[1][1:6] == f"{DL}{UL} {UR}{DR}"
    glyphs = dancer.match.draw().text.glyphs
    assert glyphs[8 + 3] == glyphs[32 + 3] == 0b11111  # the shafts of left and right


def test_a_song_is_counted_in_and_then_the_life_bar_shows():
    dancer = Dancer.on(chart_of("p1_c", "p1_c"), judge="timed", count_in=True)
    said = []
    while not dancer.rules.over:
        said.append(dancer.lines[1][7:13].strip())
        dancer.step()
    assert [word for word, _ in groupby(said)][:5] == ["READY!", "3", "2", "1", "==="]
    assert [sound.name for sound in dancer.heard].count("pump_it_up/count") == 3
