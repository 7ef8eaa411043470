"""The four games that have a second view, for the 64x64 matrix."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_kit import LARGE, SMALL, WHITE, Canvas, Strip, time_of
from game_nodes.games import colors, colour_snap, pump_it_up, space_invaders
from game_nodes.games.colour_snap.play import Stage
from game_nodes.games.pump_it_up.listing import Listing
from game_nodes.games.pump_it_up.matrix.stage_view import TARGET_Y, TRACKS
from game_nodes.games.space_invaders.rules import Shot
from support.dancing import Dancer, chart_of
from support.playing import Player, mashing

INVADERS, PUMP, SNAP, COLORS = GAMES = [
    each.GAME for each in (space_invaders, pump_it_up, colour_snap, colors)
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def pixels(player):
    """Give the matrix view of any player's match, as 0xRRGGBB."""
    match = player.match
    match.game = match.game.on_matrix()
    return np.frombuffer(match.draw().matrix, np.uint8).reshape(64, 64, 3) @ (1 << 16, 1 << 8, 1)


def places(picture, sprite, colours=None):
    """List the (x, y) at which a sprite is whole: in those colours, or else alone in any one."""
    windows = np.lib.stride_tricks.sliding_window_view(picture, sprite.mask.shape)
    ink = windows[..., sprite.mask]
    if colours is None:
        found = ((windows == ink[..., :1, None]) == sprite.mask).all(axis=(2, 3))
    else:
        found = (ink == colours[sprite.mask]).all(axis=2)
    return [(x, y) for y, x in np.argwhere(found)]


def says(player, *texts):
    picture = pixels(player)
    return all(any(places(picture, font.line(text)) for font in (SMALL, LARGE)) for text in texts)


def comes_to_say(player, text):
    for _ in range(40):
        if says(player, text):
            return True
        player.wait(30)
    return False


@each_game
def test_a_match_is_the_same_on_either_display(game):
    bots = [str(seat + 1) for seat in range(game.seats)]
    original, matrix = (Player(each, bots=bots) for each in (game, game.on_matrix()))
    for _ in range(600):
        original.step()
        matrix.step()
        assert matrix.match.draw().displays == ("matrix",)
    assert matrix.rules.phase != "opening"
    assert matrix.match.summary() == original.match.summary()


@each_game
@settings(max_examples=4)
@given(data=st.data())
def test_random_controls_draw_something_at_every_tick(game, data):
    player = Player(game.on_matrix(), seed=data.draw(st.integers(0, 99)))
    controls = [control for control in game.controls if control != "text"]
    for wait, control, value in data.draw(mashing([*controls, "start"], longest_wait=12, size=80)):
        player.set(**{control: value})
        for _ in range(wait):
            assert player.match.draw().matrix.strip(b"\0")
            player.step()


@each_game
@pytest.mark.parametrize(("control", "reason"), [("pause", "PAUSED"), ("link_lost", "LINK LOST")])
def test_a_pause_gives_its_reason(game, control, reason):
    player = Player(game)
    assert not says(player, reason)
    player.set(**{control: 1})
    assert says(player, reason)


@pytest.mark.parametrize("x", [10, -5, 44])
def test_a_long_line_slides_to_its_end_and_stays_in_its_strip(x):
    seen = set()
    for age in range(0, 400, 2):
        canvas = Canvas(64, 5)
        Strip(canvas, x, 0, 20).write("A very long name", WHITE, age)
        assert all(x <= column < x + 20 for column in np.flatnonzero(canvas.pixels.any(axis=0)))
        seen |= {word for word in ("A", "ME") if places(canvas.pixels, SMALL.line(word))}
    assert seen == {"A", "ME"}


def invaders(**options):
    player = Player(INVADERS, fire_rate=0, **options)
    player.tap("start")
    return player


@pytest.mark.parametrize("steps", [0, 1])
def test_invaders_are_drawn_on_just_the_columns_where_they_can_be_hit(steps):
    player = invaders(dip=0b1000)
    formation = player.rules.formation
    player.until(lambda: formation.x == steps)
    for y in range(formation.y, formation.bottom, 8):
        drawn = np.flatnonzero(pixels(player)[y : y + 7].any(axis=0))
        assert set(drawn) == {x // 2 for x in range(128) if formation.at(x, y)}


@pytest.mark.parametrize("dip", range(4))
@pytest.mark.parametrize("dial", [0, 2000, 2030, 4095])
def test_every_place_where_the_cannon_can_be_hit_is_lit(dip, dial):
    player = invaders(dip=dip)
    player.set(dial=dial)
    picture, cannon = pixels(player), player.rules.cannon
    assert all(picture[y, x // 2] for x in range(128) for y in range(64) if cannon.covers(x, y))


def test_shots_are_where_the_rules_have_them():
    player = invaders()
    before = pixels(player)
    player.rules.shots, player.rules.bombs = [Shot(127, 30)], [Shot(41, 40)]
    assert np.argwhere(pixels(player) != before).tolist() == [[30, 63], [40, 20]]


def test_each_pixel_that_a_shield_loses_shows():
    player = invaders()
    for x in range(9, 23):
        before = pixels(player)
        assert player.rules.shields.stop(x, 49)
        assert np.argwhere(pixels(player) != before).tolist() == [[49, x // 2]]


@pytest.mark.parametrize("in_the_air", [0, 4])
def test_fire_changes_the_picture_in_that_tick(in_the_air):
    firing, idle = invaders(), invaders()
    for player in (firing, idle):
        for _ in range(in_the_air):
            player.tap("p1_a")
    firing.tap("p1_a")
    idle.step()
    assert (pixels(firing) != pixels(idle)).any()


def test_game_over_shows_a_score_of_four_digits():
    player = invaders(speed=300, dip=0b1000)
    player.rules.score = 9876
    player.until(lambda: player.rules.over)
    assert says(player, "9876", "GAME OVER", "NEW BEST!", "PRESS START")


def arrow_heights(dancer, lane=0):
    """Find the centre panel's arrows in a lane."""
    track = TRACKS[dancer.rules.stage.mode][lane]
    arrow = track.arrows[2]
    return [y for x, y in places(pixels(dancer), arrow, arrow.colours) if x == track.x(2)]


@pytest.mark.parametrize("judge", ["classic", "timed"])
@pytest.mark.parametrize(("mode", "lane"), [("single", 0), ("versus", 1), ("double", 1)])
def test_an_arrow_rises_a_pixel_at_a_time_to_its_target(judge, mode, lane):
    dancer = Dancer.on(chart_of("p1_c p2_c"), judge=judge, mode=mode)
    dancer.go_to(-500_000)
    heights = []
    while dancer.rules.stage.now_us < 0:
        dancer.step()
        heights += arrow_heights(dancer, lane)
    assert heights[0] >= TARGET_Y + 14
    assert heights[-1] == TARGET_Y
    assert set(np.diff(heights)) == {-1}


@pytest.mark.parametrize("tick", [-2, -1, 0, 1, 28, 29, 30, 31])
def test_a_classic_press_counts_just_while_its_arrow_is_on_the_target(tick):
    dancer = Dancer.on(chart_of("p1_c", "", "p1_ul"))
    dancer.until(lambda: dancer.rules.stage.now_us >= time_of(tick - 1) - 1)
    dancer.tap("p1_c")
    on_target = arrow_heights(dancer) == [TARGET_Y]
    assert on_target == (0 <= tick < 30)
    assert dancer.finish() == [500 if on_target else 0]


@pytest.mark.parametrize("offset_us", [0, 200_000, -200_000])
def test_a_timed_press_is_perfect_as_its_arrow_covers_the_target(offset_us):
    saved = {"saved/offsets_us": [offset_us, 0]}
    dancer = Dancer.on(chart_of("p1_c"), judge="timed", resources=saved)
    dancer.go_to(-300_000)
    dancer.until(lambda: arrow_heights(dancer) == [TARGET_Y + 1])
    dancer.tap("p1_c")
    assert arrow_heights(dancer) == [TARGET_Y]
    assert dancer.finish() == [1000]


@pytest.mark.parametrize(
    ("judge", "press_us", "word"),
    [
        ("classic", 50_000, "GOOD"),
        ("classic", -300_000, "MISS"),
        ("timed", 0, "PERFECT"),
        ("timed", -60_000, "EARLY"),
        ("timed", 60_000, "LATE"),
    ],
)
def test_a_judged_arrow_gives_way_to_its_judgement(judge, press_us, word):
    dancer = Dancer.on(chart_of("p1_c", "", "", "p1_ul"), judge=judge)
    dancer.press(press_us, "p1_c")
    dancer.until(lambda: any(dancer.rules.stage.lanes[0].verdicts))
    assert says(dancer, word)
    assert not arrow_heights(dancer)


def test_a_broken_song_gives_all_of_its_title_and_reason():
    song = Listing("Long " * 9 + "title", problem=f"{'x' * 60}.csv, line 12: no step has code 77")
    dancer = Dancer(resources={"songs/count": 1, "songs/entry/0": song.to_json()})
    dancer.tap("p1_dl")
    assert all(comes_to_say(dancer, text) for text in ("title", "12:", "77"))


def test_setup_and_calibration_can_be_followed():
    dancer = Dancer()
    dancer.set(p1_ul=1, p1_ur=1)
    assert says(dancer, "Judge: classic", "Calibrate", "Reset offsets", "Back to songs", "+0ms")
    dancer.tap("p1_dr")
    dancer.tap("p1_c")
    assert says(dancer, "Listen")
    dancer.until(lambda: dancer.rules.settings.failed)
    assert says(dancer, "Too few steady")


def test_a_versus_result_has_both_scores_and_the_winner():
    dancer = Dancer.on(chart_of("p1_c"), mode="versus")
    dancer.press(0, "p2_c")
    dancer.finish()
    assert says(dancer, "0.0%", "100.0%", "Player 2 wins!", "NEW BEST!", "play again")


def snap(**options):
    player = Player(SNAP, **{"names": "Ann,Bo", "level": 3, **options})
    player.tap("start")
    player.until(lambda: player.rules.play.stage is Stage.LIT)
    return player


def test_the_swatch_is_large_and_its_strengths_are_far_apart():
    player = snap()
    for colour in range(1, 64):
        player.rules.play.deck.colour = colour
        shade = sum(85 * (colour >> 2 * n & 3) << 16 - 8 * n for n in range(3))
        assert (pixels(player) == shade).sum() > 64 * 64 // 2


def test_nothing_gives_a_repeat_away_before_the_verdict():
    player = snap()
    play, deck = player.rules.play, player.rules.play.deck
    for call in (False, True):
        player.until(lambda: play.stage is Stage.LIT)
        if call:
            player.tap("p1_a")
        while play.stage in (Stage.LIT, Stage.UNLIT, Stage.CALLED):
            before, previous = pixels(player), deck.previous
            deck.previous = deck.colour
            assert (pixels(player) == before).all()
            deck.previous = previous
            player.wait(6)
    assert says(player, "Blue is", "WRONG -3", "-3", "Ann", "Bo")


def test_a_name_and_a_level_can_be_given():
    player = Player(SNAP)
    player.tap("start")
    for character in "Maximiliana":
        player.set(text=ord(character))
    player.tap("p1_a")
    assert says(player, "BLUE", "liana", "DEL")
    player.tap("start")
    player.tap("start")
    player.tap("p2_a")
    assert says(player, "Which level?", "faint ones too")


def test_the_table_pages_through_every_player_beside_whole_scores():
    blank = {"board": "", "best": 0, "rounds": 1, "matches": 1}
    rows = [{**blank, "name": f"{'W' * 90}{n}", "total": -1230 - n} for n in range(7)]
    player = Player(SNAP, resources={"scores": rows})
    assert all(comes_to_say(player, str(row["total"])) for row in rows)


@pytest.mark.parametrize("lamps", ["both", "private"])
def test_either_card_looks_the_same_until_the_reveal(lamps):
    green, red = (Player(COLORS, lamps=lamps) for _ in range(2))
    before = pixels(green)
    green.tap("p1_a")
    red.tap("p1_b")
    assert (pixels(green) != before).any()
    for _ in range(90):
        assert (pixels(green) == pixels(red)).all()
        green.step()
        red.step()
    green.tap("p2_a")
    red.tap("p2_a")
    assert says(green, "green", "+5")
    assert says(red, "red", "green", "+10")


def test_the_end_of_colors_names_the_winner_however_long_the_name():
    player = Player(COLORS, names="Ann,Maximiliana Wolkenstein", rounds=1, reveal_seconds=0)
    player.tap("p1_a")
    player.tap("p2_b")
    player.until(lambda: player.rules.over)
    assert says(player, "Game over", "WINS!", "10", "Press reset")
    assert comes_to_say(player, "stein")
