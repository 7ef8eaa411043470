"""Presses that are made while a session stands still, and that it reads only afterwards."""

from contextlib import closing
from unittest.mock import Mock

import pytest

from duocade_engine.controls.sources import Moves, Source
from duocade_engine.match.journal.notes import CATCH_UP_TICKS
from duocade_kit import SECOND_US, Event, time_of
from duocade_kit.parameters import settings
from game_nodes.game.open_game import open_game
from game_nodes.session.pace import Pace


@pytest.mark.parametrize("after_us", [10_000, 300_000, 990_000])
def test_a_card_that_is_played_after_its_prompt_is_not_out_of_turn(monkeypatch, after_us):
    now_us = 0
    monkeypatch.setattr("game_nodes.session.session.steady_us", lambda: now_us)
    with closing(open_game(Mock(), settings({"game": "colors"}))) as session:
        session.start()
        now_us = time_of(6) + 5000
        session.add_moves(Moves(Source("buttons"), [Event("p1_b", 1, now_us)]))
        asked_us = time_of(session.cabinet.ticks)

        now_us = asked_us + SECOND_US + 5000
        session.add_moves(Moves(Source("buttons"), [Event("p2_a", 1, asked_us + after_us)]))
        assert session.cabinet.state.status().scores == (10, 0)


def test_a_stall_keeps_its_moments_in_order_and_leaves_the_earlier_ones_alone():
    pace = Pace(0)
    began_us = time_of(pace.take(time_of(6)))
    ended_us = began_us + 2 * SECOND_US
    pace.take(ended_us)
    assert [pace.game_us(moment) for moment in (1000, began_us)] == [1000, began_us]
    during = [pace.game_us(moment) for moment in range(began_us, ended_us + 1, 1000)]
    assert during == sorted(set(during))
    assert during[-1] == began_us + time_of(CATCH_UP_TICKS)
