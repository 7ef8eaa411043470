from itertools import pairwise

import pytest

from game_nodes.games.space_invaders import GAME, sounds
from game_nodes.games.space_invaders.rules import Shot
from support.playing import Player


def playing(**options):
    player = Player(GAME, **{"preset": "arcade", "fire_rate": 0, **options})
    player.tap("start")
    return player, player.rules


def kill(player, rank=0):
    """Put a shot inside an invader of that rank, and give the points for it."""
    game, before = player.rules, player.rules.score
    invader = next(each for each in game.formation.invaders if each.rank == rank)
    game.shots.append(Shot(*game._middle_of(invader)))
    player.step()
    return game.score - before


def miss(player):
    player.rules.shots.append(Shot(0, 0))
    player.step()


def test_a_row_further_back_is_worth_more():
    player, _ = playing(multiplier=False, dip=0b100)
    assert [kill(player, rank) for rank in range(4)] == [10, 20, 30, 40]


def test_kills_raise_the_multiplier_and_misses_lower_it():
    player, game = playing()
    assert [kill(player) for _ in range(7)] == [10, 10, 10, 20, 20, 20, 30]
    miss(player)
    miss(player)
    assert game.scoring.multiplier == 2
    game.bombs.append(Shot(game.cannon.muzzle, 58))
    player.step()
    assert (game.lives, game.scoring.multiplier) == (2, 1)


def test_a_life_is_earned_once_at_the_score_and_again_at_its_double():
    player, game = playing(extra_life=20, multiplier=False)
    lives = [kill(player) and game.lives for _ in range(5)]
    assert lives == [3, 4, 4, 5, 5]
    assert player.heard.count(sounds.EXTRA_LIFE) == 2


def test_the_march_is_heard_and_quickens():
    player, _ = playing()
    beats = [now for now in range(1500) if set(player.step().effects) & set(sounds.MARCH)]
    gaps = [later - earlier for earlier, later in pairwise(beats)]
    assert gaps[-1] < 0.6 * gaps[0]


def test_the_saucer_is_heard_just_while_it_flies():
    player, game = playing(saucer_seconds=2)
    seen = set()
    for _ in range(600):
        music = player.step().music
        seen.add((bool(game.saucer.heading), music and music.sound))
    assert seen == {(False, None), (True, sounds.SAUCER)}


def test_a_landing_costs_one_life():
    player, game = playing(speed=300)
    player.until(lambda: game.phase != "playing")
    player.until(lambda: game.phase != "hit")
    assert (game.phase, game.lives, game.formation.y) == ("playing", 2, 8)


def test_waves_grow_and_two_shots_fly_at_once():
    player, game = playing()
    for _ in range(4):
        player.tap("p1_a")
    assert len(game.shots) == 2
    assert [game.rows(wave) for wave in (1, 2, 3, 9)] == [3, 3, 4, 4]


def test_aimed_fire_comes_from_above_the_cannon_and_falls_slowly():
    player, game = playing(fire_rate=1000, aimed_fire=100)
    player.until(lambda: len(game.bombs) == 2)
    assert all(abs(bomb.x - game.cannon.muzzle) <= 7 for bomb in game.bombs)
    bomb = game.bombs[-1]
    flown = bomb.flown
    player.wait(20)
    assert bomb.flown - flown in (10, 11)


@pytest.mark.parametrize(("preset", "left"), [("original", None), ("arcade", "again")])
def test_fire_never_leaves_game_over_until_it_has_rested_and_in_the_original_not_then(preset, left):
    player, game = playing(preset=preset, lives=1)
    game.bombs.append(Shot(game.cannon.muzzle, 58))
    player.until(lambda: game.over)
    for _ in range(10):
        player.wait(20)
        player.tap("p1_a")
    assert not player.match.left
    player.wait(60)
    player.tap("p1_a")
    assert player.match.left == left
    player.tap("start")
    assert player.match.left == "again"
