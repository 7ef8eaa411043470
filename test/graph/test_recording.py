import json
import os
import resource
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from rclpy.serialization import deserialize_message
from rosbags.highlevel import AnyReader

from duocade_bus import topics
from duocade_bus.ros_types import message_class
from duocade_engine.messages.inputs import Report
from duocade_engine.replay.verify import verify_bag
from duocade_engine.storage.bags.cdr import types
from duocade_engine.storage.bags.reader import BagReader
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import BadInput
from support.bag_player import BagPlayer
from support.bags import journal, message, result
from support.command import command
from support.executables import Executables, installed
from support.no_ros import WITHOUT_ROS
from support.processes import DUOCADE, wait_until

ONE_ROUND = ("--set", "rounds=1", "--set", "reveal_seconds=0.1")
# As on a busy card, for whatever is loaded in the background.
SLOW_IMPORTS = """
import sys, threading, time
def wait(event, _):
    if event == "import" and threading.current_thread() is not threading.main_thread():
        time.sleep(0.05)
sys.addaudithook(wait)
"""


def ticks_in(bag):
    try:
        return verify_bag(bag).summary.ticks
    except BadInput:
        return 0


def test_our_hashes_and_bytes_are_those_of_the_generated_messages():
    files = (Path(DUOCADE).parents[1] / "share" / "duocade" / "msg").glob("*.json")
    hashes = [each for file in files for each in json.loads(file.read_text())["type_hashes"]]
    assert topics.JOURNAL.type in {each["type_name"] for each in hashes}
    for each in hashes:
        assert types(each["type_name"]).hash_rihs01(each["type_name"]) == each["hash_string"]
    for entry in journal("space_invaders", 12)[0]:
        generated = deserialize_message(message(entry).data, message_class(topics.JOURNAL.type))
        assert topics.JOURNAL.decode(generated) == entry


def test_a_persons_match_is_recorded_unasked_and_linked_to_its_score(duocade, tmp_path, data_home):
    (tmp_path / "moves.csv").write_text("0.2,p1_b,1\n0.3,p1_b,0\n1,p2_a,1\n")
    words = ("colors", *ONE_ROUND, "--script", tmp_path / "moves.csv", "--namespace", "hall")
    words += ("--set", "simultaneous=true")  # or a late first card makes the second out of turn
    played = duocade("play", *words, "--headless", "--record-screens", "--json").result()
    [bag] = (data_home / "recordings").iterdir()
    assert result("verify", bag) == played
    assert {score.bag for score in ScoreStore().scores()} == {bag}
    with AnyReader([bag]) as reader:
        decoded = [
            (c.topic, reader.deserialize(data, c.msgtype)) for c, _, data in reader.messages()
        ]
    heard = {"game/journal", "input/buttons", "input/axes", "display/text", "audio/effect"}
    assert {f"/hall/{name}" for name in heard} <= {topic for topic, _ in decoded}


def test_kill_9_loses_at_most_the_last_second(duocade, player, tmp_path):
    game = duocade("play", "bow_and_arrow", "--bot", 1, "--headless", "--record", tmp_path / "bag")
    entries = player.record(topics.JOURNAL)
    wait_until(lambda: entries and ticks_in(tmp_path / "bag") >= 90)
    reached = entries[-1].tick
    game.kill()
    game.wait()
    verdict = verify_bag(tmp_path / "bag")
    assert (verdict.cut_short, verdict.difference) == (True, None)
    assert verdict.summary.ticks >= reached - 60


def test_a_kill_soon_after_a_fresh_cabinets_first_press_keeps_all_but_a_second_on_a_busy_machine(
    duocade, player, start, data_home, tmp_path
):
    (tmp_path / "moves.csv").write_text("0.05,start,1\n")
    (tmp_path / "sitecustomize.py").write_text(SLOW_IMPORTS)
    words = ("space_invaders", "--headless", "--script", tmp_path / "moves.csv")
    game = duocade("play", *words, env={"PYTHONPATH": str(tmp_path)})
    entries = player.record(topics.JOURNAL)
    wait_until(lambda: "ready" in game.err)
    hogs = [start("sh", "-c", "while :; do :; done").pid for _ in range(2)]
    core = {min(os.sched_getaffinity(0))}
    for each in (*hogs, *(thread.id for thread in psutil.Process(game.pid).threads())):
        with suppress(ProcessLookupError):  # a thread that has finished loading
            os.sched_setaffinity(each, core)
    pressed = wait_until(lambda: [e.tick for e in entries if getattr(e.body, "events", ())])[0]
    wait_until(lambda: entries[-1].tick >= pressed + 150)
    reached = entries[-1].tick
    game.kill()
    game.wait()
    assert sum(map(ticks_in, data_home.glob("recordings/*"))) >= reached - 60


def with_a_full_disk(*command):
    """Return the command so that no file of its can grow past 3 kB, until `make_room`."""
    limit = (
        "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, -1)); "
        "os.environ['PYTHONDONTWRITEBYTECODE'] = '1'; os.execv(sys.argv[1], sys.argv[1:])"
    )
    return sys.executable, "-Bc", limit, *command


def make_room(process):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (-1, -1))


def test_a_disk_that_fills_up_gives_status_2_and_the_game_goes_on(start, tmp_path):
    words = ("play", "space_invaders", "--bot", 1, "--seconds", 3, "--headless", "--json")
    game = start(*with_a_full_disk(DUOCADE, *words, "--record", tmp_path / "bag"))
    assert game.wait(30) == 2
    assert json.loads(game.out)["ticks"] == 180
    assert game.err.count("is kept in memory") == 1
    assert "was not saved completely" in game.err.splitlines()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("room_comes", [True, False])
def test_the_displays_say_not_saved_while_the_recorders_own_process_cannot_write(
    room_comes, player, tmp_path
):
    def executable(name):
        return with_a_full_disk(*installed(name)) if name == "recorder" else installed(name)

    bag, infos = tmp_path / "bags" / "bag", player.record(topics.INFO)
    arguments = {"game": "bow_and_arrow", "bots": "1", "headless": "true", "record": bag}
    with Executables(tmp_path, "sim", arguments, executable) as graph:
        graph.start()
        wait_until(lambda: infos and "not saved" in infos[-1].title, 60)
        if room_comes:
            make_room(graph.running["recorder"])
            wait_until(lambda: "not saved" not in infos[-1].title)
            graph.stop()
            verdict = verify_bag(bag)
            assert (verdict.cut_short, verdict.difference) == (False, None)
        else:
            graph.running["recorder"].terminate()
            assert graph.running["recorder"].wait(30) == 2
            assert "was not saved completely" in graph.running["recorder"].err.splitlines()[-1]


@pytest.mark.parametrize("program", [(DUOCADE,), WITHOUT_ROS], ids=["graph", "plain"])
def test_no_study_begins_while_it_cannot_be_recorded(program, start, data_home, tmp_path):
    data_home.mkdir(parents=True)
    (data_home / "recordings").write_text("a file, where the folder should be")
    (tmp_path / "moves.csv").write_text("0.3,p1_b,1\n0.4,p1_b,0\n")
    words = ("colors", *ONE_ROUND, "--set=study=pilot", "--bot=2=cooperator", "--seconds=1.5")
    game = start(
        *program, "play", *words, "--script", tmp_path / "moves.csv", "--headless", "--json"
    )
    assert game.result()["scores"] == [0, 0]


@pytest.mark.parametrize("name", ["rosbag2_player", "my_own_player"])
def test_a_journal_that_is_played_back_is_not_recorded(name, duocade, player, data_home):
    entries = journal(ticks=120, people=True, moves=[(5, "p1_a", 1)])[0]
    game, heard = duocade("play", "colors", "--headless"), player.record(topics.JOURNAL)
    player.wait_for(game="colors")
    player.press("p1_a")
    # Until the press has arrived, nobody is in mid-match, and the cabinet would watch the bag.
    wait_until(lambda: any(getattr(entry.body, "events", ()) for entry in heard))
    with BagPlayer(player.node.context, [topics.JOURNAL], name) as bag:
        bag.wait_for_readers(3)  # the game, the recorder and this test
        for entry in entries:
            bag.send(topics.JOURNAL, entry)
        wait_until(lambda: entries[-1] in heard)
        live = data_home / "recordings" / heard[0].match_id
        before = ticks_in(live)
        wait_until(lambda: ticks_in(live) > before + 30)  # so the recorder has had its turn
    game.interrupt()
    assert list(live.parent.iterdir()) == [live]


def test_a_match_of_played_back_inputs_is_not_ranked_from_its_bag(duocade, player, data_home):
    game = duocade("play", "colors", *ONE_ROUND, "--bot=2=cooperator", "--headless", "--json")
    player.wait_for(game="colors")
    with BagPlayer(player.node.context, [topics.BUTTONS]) as bag:
        bag.wait_for_readers(2)  # the game and the recorder
        bag.send(topics.BUTTONS, Report({"p1_b": 1}, 1_000_000, "", "buttons", 77, 1))
        player.wait_for(phase="over")
    game.terminate()
    played = game.result()
    [kept] = data_home.glob("recordings/*")
    assert (result("verify", kept), played["scores"]) == (played, [10, 0])
    ScoreStore().path.unlink()
    assert command("scores", "--rebuild").status == 0
    assert not list(ScoreStore().scores())


@pytest.mark.slow
def test_a_recorder_of_its_own_survives_a_kill_and_waits_for_the_end(tmp_path):
    bag = tmp_path / "bags" / "bag"
    arguments = {"game": "bow_and_arrow", "bots": "1", "headless": "true", "record": bag}
    with Executables(tmp_path, "sim", arguments) as graph:
        graph.start()
        wait_until(lambda: ticks_in(bag))
        graph.running["recorder"].kill()
        graph.running["recorder"].wait()
        before = ticks_in(bag)
        graph.start("recorder")
        wait_until(lambda: ticks_in(bag) > before)
        graph.stop()
    verdict = verify_bag(bag)
    assert (verdict.cut_short, verdict.difference) == (False, None)
    assert list(bag.parent.iterdir()) == [bag]
    copies = Counter(each.data for each in BagReader(bag).messages(topics.JOURNAL.type))
    assert max(copies.values()) == 1
