import copy

import pytest

from game_nodes.games.bow_and_arrow import GAME, sounds
from game_nodes.games.bow_and_arrow.archer import HAND
from game_nodes.games.bow_and_arrow.field import Kind, Thing
from support.playing import Player, played_blindly

BALLOON = Kind.BALLOON


def at_level(number=1, **options):
    player = Player(GAME, preset="arcade", **options)
    player.tap("start")
    game = player.rules
    game.score = game.levels.points * (number - 1)
    game._open_level(number, player.step())
    player.until(lambda: game.phase == "playing")
    return player, game


def shoot(player, *kinds):
    """Loose one arrow along a row of things that hang still, in a sky that has nothing else."""
    game = player.rules
    game.sky.step = lambda archer_top: None
    top = game.archer.top + HAND - 2
    game.sky.things = [Thing(kind, 20 + 7 * place, top) for place, kind in enumerate(kinds)]
    player.tap("p1_a")
    player.until(lambda: not game.arrows)


def kinds_sent(level, ticks=2500):
    _, game = at_level(level)
    kinds = set()
    for _ in range(ticks):
        game.sky.step(30)
        kinds |= {thing.kind for thing in game.sky.things}
    return kinds


def test_each_further_balloon_of_one_arrow_is_worth_more_and_the_arrow_is_kept():
    player, game = at_level()
    shoot(player, BALLOON)
    assert (game.score, game.quiver) == (5, 9)
    shoot(player, BALLOON, BALLOON, BALLOON)
    assert (game.score, game.quiver) == (5 + 5 + 10 + 15, 9)
    assert game.points_to_go == 60 - 4 * 5
    assert player.heard[-3:] == list(sounds.BURSTS[:3])


def test_a_cleared_level_pays_for_arrows_lives_and_speed_and_the_last_arrow_finishes_its_row():
    player, game = at_level(level_points=10)
    game.lives = 2
    player.wait(600 - 28)  # the arrow flies for 28 ticks
    shoot(player, BALLOON, BALLOON, BALLOON)
    assert (game.phase, game.bonus) == ("bonus", (100, 60, 150))
    assert game.score == 30 + 310
    player.until(lambda: game.phase == "level")
    assert (game.level.number, game.points_to_go, game.lives) == (2, 10, 2)


def test_three_misses_in_a_row_undo_the_levels_progress_but_not_the_score():
    player, game = at_level()
    for row in ([BALLOON], [], [], [BALLOON], [], []):
        shoot(player, *row)
    assert game.points_to_go == 50
    shoot(player)
    assert (game.points_to_go, game.score) == (60, 10)


@pytest.mark.parametrize("ticks_a_tap", [6, 40])
def test_blind_firing_gets_nowhere(ticks_a_tap):
    games = [played_blindly(GAME, seed, ticks_a_tap, preset="arcade").rules for seed in range(4)]
    assert max(game.level.number for game in games) <= 2


def test_a_star_gives_arrows_a_heart_a_life_and_a_wasp_points():
    player, game = at_level()
    game.lives = 1
    for kind in (Kind.STAR, Kind.HEART, Kind.WASP):
        shoot(player, kind)
    assert (game.quiver, game.lives, game.score, game.points_to_go) == (10, 2, 40, 60)


def test_a_mine_costs_a_life_and_a_ghost_swallows_the_arrow():
    player, game = at_level()
    shoot(player, Kind.GHOST, BALLOON)
    assert (len(game.sky.things), game.lives) == (2, 3)
    shoot(player, Kind.MINE, BALLOON)
    assert (game.score, game.lives) == (0, 2)


@pytest.mark.parametrize(("level", "kind"), [(4, Kind.WASP), (6, Kind.MINE), (8, Kind.GHOST)])
def test_a_new_threat_comes_now_and_then(level, kind):
    assert kind in kinds_sent(level, 300)
    assert kind not in kinds_sent(level - 1)


def test_a_ghost_follows_the_archer_until_it_is_near():
    _, game = at_level(8)
    far, near = (Thing(Kind.GHOST, left, 30, dx=-1) for left in (60, 25))
    game.sky.things = [far, near]
    for _ in range(20):
        game.sky.step(50)
    assert far.top > near.top == 30


def test_the_run_has_no_last_level_unless_endless_is_off():
    assert not any(at_level()[1].levels.level(number).last for number in range(1, 200))
    player, game = at_level(4, endless=False, levels=4, level_points=5)
    shoot(player, BALLOON)
    player.until(lambda: game.over)
    assert game.winner == 1


def test_a_copy_of_the_rules_does_not_move_with_them():
    player, game = at_level(8)
    twin, facts = copy.deepcopy(game), game.facts()
    player.wait(100)
    assert twin.facts() == facts != game.facts()
