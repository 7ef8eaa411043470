"""A subscriber like that of `ros2 bag record` gets a journal that verifies, whenever it joins."""

from functools import partial

import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions

from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.ros_types import message_class
from duocade_engine.match.journal import packs
from duocade_engine.messages.journal import End
from duocade_engine.storage.bags.cdr import deserialize
from game_nodes.session.journal_topic import JournalTopic
from support.bags import journal, message, result, stock_bag
from support.processes import wait_until

POLL_SECONDS = 0.1  # at which the stock recorder looks for new topics


@pytest.fixture
def make_node(domain):
    """`make_node(name)` returns a node, which has a function `spin`."""
    rclpy.init(context=(context := rclpy.Context()), signal_handler_options=SignalHandlerOptions.NO)
    nodes = []

    def make_node(name):
        nodes.append(node := CabinetNode(Placement(name, context=context)))
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        node.spin = partial(executor.spin_once, timeout_sec=0)
        node.every(POLL_SECONDS, lambda: [beat() for beat in node.callbacks.heartbeat])
        return node

    yield make_node
    rclpy.shutdown(context=context)
    for node in nodes:
        node.destroy_node()


class StockRecorder:
    """It subscribes by plain rclpy once it sees the topic, with depth 10."""

    def __init__(self, make_node, when=lambda: True):
        self._when = when
        self.heard, self._node = [], make_node("rosbag2_recorder")
        self._timer = self._node.create_timer(POLL_SECONDS, self._look)

    def _look(self):
        if self._node.count_publishers(topics.JOURNAL.name) and self._when():
            self._timer.cancel()
            qos = QoSProfile(depth=10, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            kind = message_class(topics.JOURNAL.type)
            self._subscription = self._node.create_subscription(
                kind, "game/journal", self.heard.append, qos, raw=True
            )

    def until(self, condition):
        wait_until(lambda: self._node.spin() or condition())

    def hear_out(self, game):
        """Take all that the game sends. The match's past may come after its end."""
        self.until(lambda: game.poll() is not None)
        self.until(self._has_the_end)
        with (handle := self._subscription.handle):
            while taken := handle.take_message(self._subscription.msg_type, True):
                self.heard.append(taken[0])

    def _has_the_end(self):
        return any(isinstance(deserialize(topics.JOURNAL, each).body, End) for each in self.heard)

    def bag(self, folder):
        messages = [("/game/journal", topics.JOURNAL, *each) for each in enumerate(self.heard)]
        return stock_bag(folder, messages)


def test_one_that_was_started_first_gets_all_of_a_short_headless_match(
    make_node, duocade, player, tmp_path
):
    entries = player.record(topics.JOURNAL)  # the real one may be as slow as this to subscribe
    recorder = StockRecorder(make_node, when=lambda: len(entries) > 12)
    words = ("space_invaders", "--bot", 1, "--seconds", 1.2, "--no-record")
    game = duocade("play", *words, "--headless", "--json")
    recorder.hear_out(game)
    assert result("verify", recorder.bag(tmp_path / "bag")) == game.result()


@pytest.mark.slow
def test_one_that_joins_in_a_matchs_last_moment_gets_all_of_it(
    make_node, duocade, player, tmp_path
):
    game = duocade("play", "colors", "--lockstep", "--no-record", "--headless", "--json")
    entries = player.record(topics.JOURNAL)
    while len(entries) < 25:  # more than the recorder keeps waiting
        player.step(3600)
    recorder = StockRecorder(make_node)
    recorder.until(lambda: recorder.heard)
    game.terminate()
    recorder.hear_out(game)
    assert result("verify", recorder.bag(tmp_path / "bag")) == game.result()


class Cabinet:
    """A node with only a `JournalTopic`."""

    def __init__(self, make_node):
        self.arrived, node = [], make_node("game")
        self.topic, self.spin = JournalTopic(node, self.arrived.append), node.spin

    def publish(self, entries):
        for entry in entries:
            self.topic.publish(entry)
            self.spin()


def test_one_that_joins_late_and_stops_at_once_has_the_match_so_far(make_node, tmp_path):
    entries, cabinet = journal(ticks=60 * 120, people=True)[0][:-1], Cabinet(make_node)
    cabinet.publish(entries)
    recorder = StockRecorder(make_node)

    def has_the_packs():
        cabinet.spin()
        heard = [deserialize(topics.JOURNAL, each) for each in recorder.heard]
        return any(packs.is_pack(e) and e.sequence == entries[-1].sequence for e in heard)

    recorder.until(has_the_packs)
    assert result("verify", recorder.bag(tmp_path / "bag"))["ticks"] == entries[-1].tick
    assert cabinet.arrived == []


def test_a_cabinet_gets_its_own_match_when_it_is_played_back_and_never_its_echo(make_node):
    entries, cabinet = journal(ticks=60)[0], Cabinet(make_node)
    cabinet.publish(entries)
    bag_player = make_node("rosbag2_player")
    bag_player.listen(topics.JOURNAL, id)  # so that the cabinet sends its past again
    send = bag_player.sender(topics.JOURNAL)
    wait_until(lambda: cabinet.spin() or not cabinet.topic.busy)
    send(packs.pack([message(entry).data for entry in entries[:-1]], entries[-2]))
    send(entries[-1])
    wait_until(lambda: cabinet.spin() or entries[-1] in cabinet.arrived)
    assert cabinet.arrived == entries


def test_a_listener_gets_each_entry_once_and_none_of_the_packs_that_its_coming_causes(make_node):
    entries, cabinet = journal(ticks=60)[0], Cabinet(make_node)
    cabinet.publish(entries[:3])
    heard, raw, node = [], [], make_node("listener")
    node.listen(topics.JOURNAL, heard.append)
    node.listen_raw(topics.JOURNAL, lambda data: raw.append(deserialize(topics.JOURNAL, data)))
    wait_until(lambda: cabinet.spin() or node.spin() or (heard and any(map(packs.is_pack, raw))))
    cabinet.publish(entries[3:])
    wait_until(lambda: cabinet.spin() or node.spin() or entries[-1] in heard)
    assert heard == entries
