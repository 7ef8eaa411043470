"""A participant has stopped listening for others by the time that it is ended."""

import time

import rclpy
from rclpy.signals import SignalHandlerOptions

from duocade_bus import topics
from duocade_bus.departure import stop_discovering
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.testing import Player
from support.processes import wait_until


def test_a_node_that_stopped_discovering_hears_of_no_newcomer_and_is_seen_to_leave(player):
    def mutes_known_to(node):
        return node.count_publishers(topics.MUTE.name)

    with Player() as leaver:
        name = leaver.node.get_name()
        wait_until(lambda: name in player.node.get_node_names())
        stop_discovering(leaver.node)
        with Player() as newcomer:
            newcomer.node.sender(topics.MUTE)
            wait_until(lambda: mutes_known_to(player.node))
            time.sleep(0.2)
            assert mutes_known_to(leaver.node) == 0
    wait_until(lambda: name not in player.node.get_node_names(), timeout=10)  # the lease is 20 s


def test_shutting_down_stops_discovery_even_for_a_node_that_nobody_kept(monkeypatch):
    stopped = []
    monkeypatch.setattr("duocade_bus.node.stop_discovering", stopped.append)
    context = rclpy.Context()
    rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
    CabinetNode(Placement("half_made", context=context))
    assert not stopped
    rclpy.shutdown(context=context)
    assert [node.get_name() for node in stopped] == ["half_made"]
    stopped[0].destroy_node()
