"""A match's input topics, published again as by `ros2 bag play`. test/launch has that tool."""

import time
from contextlib import ExitStack
from itertools import cycle

import pytest

from duocade_bus import services, topics
from duocade_bus.testing import Player
from duocade_engine.messages.inputs import Pad, Report
from duocade_engine.storage.bags.cdr import serialize
from duocade_engine.storage.bags.message import Channel, Message
from duocade_engine.storage.scores.store import ScoreStore
from duocade_engine.system.clocks import wall_us
from support.bag_player import BagPlayer
from support.executables import Executables
from support.presses import Matches
from support.processes import wait_until

INPUTS = (topics.BUTTONS, topics.AXES)
COLORS = ("colors", ("reveal_seconds=0", "simultaneous=true"), ("2=cooperator",))
# Each is held for that many seconds. The long ones span several heartbeats of the live nodes.
MOVES = [({"p1_a": 1}, 0.6), ({"stick_y": 4095}, 0.8), ({"p1_b": 1}, 0.1), ({"pause": 1}, 0.1)]
REST = {"p1_a": 0, "p1_b": 0, "pause": 0, "stick_y": 2048}


def recorded(heard):
    """Return each topic's reports as a bag's messages, in the order in which they came.

    A press keeps its stamp on its way, so it may be older than the heartbeat before it.
    """
    messages = []
    for topic, reports in heard.items():
        channel, time_ns = Channel(f"/{topic.name}", topic.type), 0
        for each in list(reports):
            time_ns = max(time_ns, each.stamp_us * 1000)
            messages.append(Message(channel, time_ns, serialize(topic, each)))
    return sorted(messages, key=lambda message: message.time_ns)


def play_live(player, matches):
    matches.begin()
    heard = {topic: player.record(topic) for topic in INPUTS}
    # A cabinet needs a bag's first reports to discover its player, and to learn its clock.
    player.wait_until(lambda: all(len(reports) >= 10 for reports in heard.values()))
    for moves, seconds in MOVES:
        for controls, length in ((moves, seconds), (REST, 0.3)):
            player.set(**controls)
            time.sleep(length)  # the length of a press, and no wait for anything
    buttons = heard[topics.BUTTONS]  # a fresh report may be a heartbeat that overtook the last tap
    player.wait_until(
        lambda: any("pause" in it.values for it in buttons) and not buttons[-1].values
    )
    player.wait_until(
        lambda: all(reports[-1].stamp_us > wall_us() - 2e5 for reports in heard.values())
    )
    return recorded(heard), *matches.finish()


def lead_in(player, bag, first_ns):
    """Run the clock round the time just before a bag, until the game is seen to follow it.

    `/clock` is best-effort, so what is sent before the game has found its publisher is lost.
    """
    times = cycle(range(first_ns - 250_000_000, first_ns, 10_000_000))
    # The last bag's clock may yet have given this match a few ticks.
    wait_until(lambda: bag.set_clock(next(times)) or player.state.tick > 30)


def play_back(player, matches, messages, *, rate=1, clock=False):
    matches.begin()
    with BagPlayer(player.node.context, INPUTS) as bag:
        bag.wait_for_readers(1 if clock else 2)  # the game, and the recorder if there is one
        if clock:
            bag.start_clock(2)
            lead_in(player, bag, messages[0].time_ns)
        bag.play(messages, rate)
        return matches.finish()


def lengths(presses):
    return [(press.control, press.stamped_ticks) for press in presses]


def within_two_ticks(presses):
    return [(control, pytest.approx(ticks, abs=2)) for control, ticks in lengths(presses)]


@pytest.mark.slow
def test_inputs_played_back_give_the_same_presses_in_the_same_cabinet_and_in_a_fresh_one(duocade):
    with ExitStack() as stack:
        cabinet = duocade("play", "--headless")
        player = stack.enter_context(Player())
        matches = Matches(player, *COLORS)
        messages, presses, scores = play_live(player, matches)
        assert [press.control for press in presses] == ["p1_a", "p1_b", "pause", "stick_y"]
        assert any(scores)
        for _ in ("once", "twice"):
            again, scores_again = play_back(player, matches, messages)
            assert (lengths(again), scores_again) == (within_two_ticks(presses), scores)
        cabinet.interrupt()

    duocade("play", "--headless")
    with Player() as player:
        again, scores_again = play_back(player, Matches(player, *COLORS), messages)
    assert (lengths(again), scores_again) == (within_two_ticks(presses), scores)


def held_stick():
    """Return a bag's messages: the stick is up for 1 s, and then pause is tapped."""
    moves = {topics.AXES: ({"stick_y": 4095}, range(3, 13)), topics.BUTTONS: ({"pause": 1}, [16])}
    return recorded(
        {
            topic: [
                Report(values if n in held else {}, 10**12 + n * 100_000, "", "adc", 7, n + 1)
                for n in range(22)
            ]
            for topic, (values, held) in moves.items()
        }
    )


@pytest.mark.slow
def test_with_the_bags_clock_a_press_keeps_its_ticks_at_any_rate(tmp_path, player):
    arguments = {"headless": "true", "record": "false", "use_sim_time": "true"}
    with Executables(tmp_path, "sim", arguments) as graph:
        graph.start()
        matches = Matches(player, *COLORS)
        for rate in (1, 0.3, 8):
            presses, _ = play_back(player, matches, held_stick(), rate=rate, clock=True)
            assert [press[:2] for press in presses] == [("pause", 6), ("stick_y", 60)]


def test_a_score_says_who_played_and_a_playback_stores_none(duocade, player):
    def through(topic, made, name):
        def press(button):
            with BagPlayer(player.node.context, [topic], name) as node:
                node.wait_for_readers(2)
                node.send(topic, made(button))
                player.wait_for(over=True)

        return press

    def report(button):
        return Report({button: 1})

    cabinet = duocade("play", "--headless")
    options = ("rounds=1", "reveal_seconds=0", "simultaneous=true", "wait_for_start=false")
    matches, played = Matches(player, "colors", options, ["2=cooperator"]), {}
    for who, press in {
        "playback": through(topics.BUTTONS, report, "rosbag2_player"),
        "script": player.press,
        "node:agent": through(topics.BUTTONS, report, "agent"),
        "person": through(topics.JOY, lambda _: Pad([], [0, 1]), "joy_node"),
    }.items():
        matches.begin()
        played[who] = matches.match_id
        press("p1_b")
        player.wait_for(over=True, match_id=matches.match_id)
        # The next cannot press a button that is still held, and Colors hides whether it is.
        assert player.call(services.SELECT, game="menu").success
        player.wait_for(game="menu")
        player.wait_until(lambda: not player.state.controls.get("p1_b"))
    cabinet.interrupt()
    del played["playback"]
    assert {score.player: score.match_id for score in ScoreStore().scores()} == played


def test_a_scripts_score_is_a_scripts(duocade, tmp_path):
    (script := tmp_path / "cards.csv").write_text("0.2,p1_b,1\n0.3,p1_b,0\n")
    options = ("--set", "rounds=1", "--set", "reveal_seconds=0", "--set", "simultaneous=true")
    words = ("colors", *options, "--bot", "2=cooperator", "--script", script)
    duocade("play", *words, "--headless", "--json").result()
    assert [(score.player, score.name) for score in ScoreStore().scores()] == [("script", "")]
