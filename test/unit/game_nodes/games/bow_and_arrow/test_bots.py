import pytest

from game_nodes.games.bow_and_arrow import GAME
from support.playing import Player


def played_out(bot, seed, **options):
    player = Player(GAME, seed, [f"1={bot}"], **options)
    player.until(lambda: player.rules.over, limit=5 * 60 * 60)
    return player.rules


def test_the_good_bot_usually_wins():
    assert sum(played_out("good", seed).winner == 1 for seed in range(4)) >= 3


def test_the_sloppy_bot_clears_the_first_level_but_seldom_wins():
    games = [played_out("sloppy", seed) for seed in range(6)]
    assert all(game.level.number > 1 for game in games)
    assert sum(game.winner == 1 for game in games) <= 2


def test_a_bot_plays_with_the_stick_as_a_position_too():
    assert played_out("good", 1, stick="position", levels=4, level_points=30).winner == 1


@pytest.mark.parametrize("bot", GAME.bots)
def test_a_bot_scores_within_five_seconds(bot):
    player = Player(GAME, bots=[f"1={bot}"])
    player.wait(300)
    assert player.rules.score > 0


@pytest.mark.parametrize("ticks_a_tap", [6, 15, 30])
def test_standing_still_and_tapping_soon_scores(ticks_a_tap):
    player = Player(GAME)
    player.tap("start")
    for _ in range(240 // ticks_a_tap):
        player.tap("p1_a")
        player.wait(ticks_a_tap - 1)
    assert player.rules.score > 0
    assert player.rules.lives >= 2
