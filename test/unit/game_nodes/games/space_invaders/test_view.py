import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from duocade_kit import LARGE, SMALL
from game_nodes.games.space_invaders import GAME
from game_nodes.games.space_invaders.rules import Shot
from support.playing import Player, mashing

BEST = {"scores": [{"board": "", "name": "", "best": 215, "total": 215, "rounds": 0, "matches": 1}]}


def picture(player):
    return np.frombuffer(player.match.draw().lcd, np.uint8).reshape(64, 128) > 0


def runs(dots):
    """The (start, length) of each stretch of dots."""
    edges = np.flatnonzero(np.diff([0, *dots, 0])).reshape(-1, 2)
    return [(start, stop - start) for start, stop in edges.tolist()]


def shows(player, text, font=SMALL):
    line = font.line(text).mask
    windows = np.lib.stride_tricks.sliding_window_view(picture(player), line.shape)
    return any((windows == ink).all(axis=(2, 3)).any() for ink in (line, ~line))


def playing(**options):
    player = Player(GAME, **options)
    player.tap("start")
    return player


def test_invaders_are_8_a_row_from_the_left_edge_and_y_8():
    dots = picture(playing(dip=0b1000))
    assert runs(dots[8:48].any(axis=1)) == [(0, 7), (8, 7), (16, 7), (24, 7)]
    assert runs(dots[32:40].any(axis=0)) == [(13 * column, 10) for column in range(8)]
    assert runs(dots[8:32].any(axis=0)) == [(13 * column + 1, 8) for column in range(8)]


def test_every_invader_flips_its_picture_at_a_step():
    player = playing(dip=0b1000)
    before = picture(player)
    player.until(lambda: player.rules.formation.x == 1)
    changed = np.roll(before, 1, axis=1) != picture(player)
    assert changed[8:40, :104].reshape(4, 8, 8, 13).any(axis=(1, 3)).all()


def test_four_shields_of_14_by_8_are_spread_evenly():
    dots = picture(playing())
    assert runs(dots[48:56].any(axis=0)) == [(9, 14), (41, 14), (73, 14), (105, 14)]
    assert runs(dots[24:, 9:23].any(axis=1)) == [(48 - 24, 8)]


@pytest.mark.parametrize(("dip", "width"), enumerate([7, 9, 11, 13]))
def test_the_cannon_is_7_high_on_the_bottom_row(dip, width):
    player = playing(dip=dip)
    player.set(dial=4095)
    dots = picture(player)[56:]
    assert runs(dots.any(axis=0)) == [(128 - width, width)]
    assert runs(dots.any(axis=1)) == [(1, 7)]


@pytest.mark.parametrize(("side", "behind"), [("shots", 1), ("bombs", -1)])
def test_a_shot_is_one_dot_with_a_trail_of_at_most_7(side, behind):
    player = playing()
    before = picture(player)
    setattr(player.rules, side, [Shot(125, 30, flown=20)])
    ys, xs = np.nonzero(picture(player) != before)
    assert set(xs) == {125}
    assert 30 in ys
    assert set((ys - 30) * behind) <= set(range(8))


def test_the_saucer_crosses_the_top_band_and_hides_neither_score_nor_lives():
    player = playing(saucer_seconds=2, fire_rate=0, speed=25)
    figures, seen = picture(player)[:8], np.zeros((8, 128), bool)
    player.until(lambda: player.rules.saucer.heading)
    while player.rules.saucer.heading:
        seen |= picture(player)[:8] != figures
        player.wait(3)
    assert runs(seen.any(axis=0)) == [(26, 84)]
    assert not figures[:, 26:110].any()


@pytest.mark.parametrize("phase", ["opening", "playing", "cleared", "hit", "game_over"])
@pytest.mark.parametrize("paused", [0, 1])
def test_four_digits_of_score_and_the_lives_are_always_shown(phase, paused):
    player = playing(lives=7)
    player.set(pause=paused)
    player.rules.score, player.rules.phase, player.rules.over = 42, phase, phase == "game_over"
    assert (picture(player)[:8, :23] == LARGE.line("0042").mask).all()
    assert (picture(player)[:8, -5:] == LARGE.line("7").mask).all()


def test_the_start_screen_follows_the_switches():
    player = Player(GAME)
    assert shows(player, "2 ROWS  CANNON 7  SHIELDS")
    player.set(dip=0b10111)
    assert shows(player, "3 ROWS  CANNON 13  NO SHIELDS")
    assert [width for _, width in runs(picture(player)[48:].any(axis=0))] == [13]


@pytest.mark.parametrize(("control", "words"), [("pause", "PAUSED"), ("link_lost", "LINK LOST")])
def test_a_pause_says_why(control, words):
    player = playing()
    player.set(**{control: 1})
    assert shows(player, words, LARGE)


def test_game_over_and_the_stored_best_are_shown_but_the_best_is_no_fact():
    assert shows(Player(GAME, resources=BEST), "BEST 0215")
    player, stranger = playing(resources=BEST, speed=300), playing(speed=300)
    for each in (player, stranger):
        each.until(lambda each=each: each.rules.over)
    assert shows(player, "GAME OVER", LARGE)
    assert shows(player, "BEST 0215")
    assert player.match.digest == stranger.match.digest
    player.rules.score = 216
    assert shows(player, "NEW BEST!")


@pytest.mark.parametrize("earlier_presses", [0, 1, 4])
@pytest.mark.parametrize("dial", [500, 2048])  # under a shield, and in the open
def test_a_press_changes_the_picture_in_that_tick(earlier_presses, dial):
    pressing, waiting = playing(), playing()
    for player in (pressing, waiting):
        player.set(dial=dial)
        for _ in range(earlier_presses):
            player.tap("p1_a")
    pressing.tap("p1_a")
    waiting.step()
    assert (picture(pressing) != picture(waiting)).any()


@given(
    moves=mashing(["dial", "p1_a", "p1_a", "dip", "start", "pause"], size=80),
    seed=st.integers(0, 2**32),
    dip=st.integers(0, 255),
    lives=st.integers(1, 9),
    shot_speed=st.integers(15, 240),
    dial_noise=st.integers(0, 200),
)
def test_random_controls_keep_the_invariants(moves, seed, dip, lives, shot_speed, dial_noise):
    chosen = {"dip": dip, "lives": lives, "shot_speed": shot_speed, "dial_noise": dial_noise}
    player = playing(seed=seed, speed=300, fire_rate=500, saucer_seconds=2, **chosen)
    game = player.rules
    for wait, control, value in moves:
        score, lives = game.score, game.lives
        player.wait(wait)
        if control == "p1_a":
            player.tap(control)
        else:
            player.set(**{control: value})

        assert score <= game.score <= 9999
        assert 0 <= game.lives <= lives
        assert len(game.shots) <= 4
        assert len(game.bombs) <= 8
        assert all(0 <= shot.x < 128 and 0 <= shot.y < 64 for shot in game.shots + game.bombs)
        assert 0 <= game.cannon.left <= 128 - game.cannon.width
        formation = game.formation
        assert all(0 <= formation.x + i.left <= 128 - i.width for i in formation.invaders)
        assert game.over or formation.bottom < 57
        assert game.over == (game.phase == "game_over")

        facts = game.facts()
        assert not player.match.draw().lcd.translate(None, b"\0\xff")
        assert game.facts() == facts
