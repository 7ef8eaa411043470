"""Skill decides the score in the one-player arcade games."""

import pytest

from duocade_engine import registry
from duocade_kit import TICKS_PER_SECOND
from support.playing import played_blindly, played_by

SEEDS = range(20)


@pytest.mark.parametrize("name", ["bow_and_arrow", "space_invaders"])
def test_good_play_beats_sloppy_play_which_beats_mashing(name):
    game = registry.find(name)
    good, sloppy = (
        [played_by(bot, game, seed, preset="arcade").match.summary() for seed in SEEDS]
        for bot in ("good", "sloppy")
    )
    for ticks_a_tap in (3, 8):
        mashed = [
            played_blindly(game, n, ticks_a_tap, preset="arcade").match.summary() for n in SEEDS
        ]
        seeds = zip(good, sloppy, mashed, strict=True)
        assert sum(one.scores > two.scores > three.scores for one, two, three in seeds) >= 18
    assert len({summary.scores for summary in good}) >= 18
    assert min(summary.ticks for summary in sloppy) >= 30 * TICKS_PER_SECOND
