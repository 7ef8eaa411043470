"""The four games that have a second view, for the 64x64 matrix."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_kit import SMALL, WHITE, Canvas, Strip
from game_nodes.games import colors, colour_snap, pump_it_up, space_invaders
from game_nodes.games.colour_snap.play import Stage
from game_nodes.games.space_invaders.rules import Shot
from support.matrix import comes_to_say, pixels, places, says
from support.playing import Player, mashing

INVADERS, PUMP, SNAP, COLORS = GAMES = [
    each.GAME for each in (space_invaders, pump_it_up, colour_snap, colors)
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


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


@pytest.mark.parametrize(("age", "shown", "x"), [(0, "WOLF", 0), (150, "MEUS", 2)])
def test_a_long_line_at_rest_shows_no_part_of_a_letter(age, shown, x):
    canvas, expected = Canvas(64, 5), Canvas(64, 5)
    Strip(canvas, 0, 0, 19).write("WOLFGANGMEUS", WHITE, age)
    expected.text(x, 0, shown)
    assert (canvas.pixels == expected.pixels).all()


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
