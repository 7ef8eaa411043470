"""Each game from Start to its end, on the pins of the compiled sketch under simavr."""

import pytest

from duocade_bus.testing import Player
from duocade_kit import ticks
from support.arduino import needs_avr_tools
from support.arduino_play import MATCHES, recorded_match
from support.domains import free_domain


@pytest.fixture
def player(monkeypatch):
    with free_domain() as number:
        monkeypatch.setenv("ROS_DOMAIN_ID", number)
        with Player() as player:
            yield player


@needs_avr_tools
@pytest.mark.parametrize("name", MATCHES)
def test_a_whole_match_is_played_and_its_bag_verifies(player, tmp_path, name):
    # Snap is won only by a call on a repeat, so its player lets some colours pass.
    rest = ticks(seconds=7) if name == "colour_snap" else 10
    with recorded_match(name, player, tmp_path) as (board, hands):
        while not player.state.over:
            assert player.state.tick < ticks(seconds=240)
            for button in MATCHES[name][1]:
                hands.tap(board, button)
            due = player.state.tick + rest
            player.wait_until(lambda due=due: player.state.over or player.state.tick > due)
