from statistics import median

import pytest

from game_nodes.games.space_invaders import GAME
from support.playing import Player


def played_out(bot, seed, **options):
    player = Player(GAME, seed, [f"1={bot}"], **options)
    player.until(lambda: player.rules.over, limit=10 * 60 * 60)
    return player.rules


def test_the_good_bot_clears_several_waves_with_one_life():
    assert median(played_out("good", seed).wave for seed in range(5)) > 4


def test_the_sloppy_bot_nearly_always_clears_the_first_wave_but_gets_less_far():
    waves = [played_out("sloppy", seed).wave for seed in range(10)]
    assert sum(wave > 1 for wave in waves) >= 9
    assert median(waves) <= 4


def test_a_bots_match_ends_even_if_nobody_fires_at_it():
    assert played_out("good", 1, fire_rate=0, lives=9).lives > 0


@pytest.mark.parametrize("dip", [0, 0b01100, 0b10011])
@pytest.mark.parametrize("dial", [500, 2048])  # under a shield, and in the open
def test_an_idle_cannon_loses(dip, dial):
    player = Player(GAME, dip=dip)
    player.set(dial=dial, start=1)
    player.until(lambda: player.rules.over, limit=2 * 60 * 60)
    assert (player.rules.wave, player.rules.score) == (1, 0)


@pytest.mark.parametrize("bot", GAME.bots)
def test_a_bot_scores_within_five_seconds(bot):
    player = Player(GAME, bots=[f"1={bot}"])
    player.wait(300)
    assert player.rules.score > 0


@pytest.mark.parametrize("seed", range(3))
def test_standing_still_and_tapping_soon_scores(seed):
    player = Player(GAME, seed)
    player.tap("start")
    for _ in range(9):
        player.tap("p1_a")
        player.wait(19)
    assert player.rules.score > 0
