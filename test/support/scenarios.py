"""Whole graphs and what a player does at them, written once.

test/launch runs each under launch_testing, and test/graph runs it on the same executables
without it. A scenario is one or more stages, and a stage one or two launch files.
"""

import json
import signal
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil
from duocade.srv import SelectGame

from duocade_bus import services, topics
from duocade_engine.messages.journal import End
from duocade_engine.system.clocks import wall_us
from duocade_kit import Frame, time_of
from support.processes import DUOCADE


@dataclass
class Phase:
    play: Callable  # given a Player and a Bench
    launches: dict[str, dict[str, str]]  # arguments by launch file; "{folder}" is filled in

    def arguments(self, folder):
        return {
            file: {name: value.format(folder=folder) for name, value in arguments.items()}
            for file, arguments in self.launches.items()
        }


@dataclass
class Bench:
    """What a scenario may do beside playing."""

    folder: Path
    respawn: Callable[[str], None] = lambda name: None  # launch does this by itself

    def verify(self, *flags):
        """Check the scenario's bag, and give all that was printed."""
        words = [DUOCADE, "verify", self.folder / "bag", *flags]
        return subprocess.check_output(words, stderr=subprocess.STDOUT, text=True)

    def kill(self, name):
        """Kill one of this test's own nodes, as a crash would, and have it started again."""
        (node,) = [
            child
            for child in psutil.Process().children()
            if child.status() != psutil.STATUS_ZOMBIE and name in child.cmdline()[2:3]
        ]
        node.send_signal(signal.SIGKILL)
        self.respawn(name)


def heard(player, name):
    player.wait_until(lambda: name in {sound.name for sound in player.sounds + player.tones})


def playing(player, name):
    player.wait_until(lambda: any(t.sound and t.sound.name == name for t in player.tracks[-1:]))


def reads(player, text):
    player.wait_until(lambda: text.casefold() in " ".join(player.screen.text.lines).casefold())


def cannon_is_at_the_left(frame):
    bottom_row = frame.lcd[-128:]
    return any(bottom_row[:3]) and not any(bottom_row[20:])


def bow_and_arrow(player, bench):
    player.wait_for(phase="opening")
    playing(player, "bow_and_arrow/music")
    player.press("start")
    player.wait_for(phase="playing")
    player.press("p1_a")
    heard(player, "bow_and_arrow/shot")
    player.wait_until(lambda: any(player.screen.matrix))
    assert set(player.screen.matrix) == {0, 255}


def space_invaders(player, bench):
    player.wait_for(phase="opening")
    player.press("start")
    player.wait_for(phase="playing")
    player.set(dial=0)
    player.wait_until(lambda: cannon_is_at_the_left(player.screen))
    player.press("p1_a")
    heard(player, "space_invaders/cannon_fire")


def pump_it_up(player, bench):
    reads(player, "Twinkle")
    player.press("p1_dr")
    reads(player, "Nabiya")
    player.press("p1_c")
    player.wait_for(phase="playing")
    playing(player, "pump_it_up/nabiya")
    assert player.screen.text.glyphs


def colour_snap(player, bench):
    player.wait_for(phase="playing")
    heard(player, "colour_snap/tick")
    player.wait_until(lambda: player.screen.lamps != Frame().lamps)
    player.press("p2_a")  # too soon to be right: the first two showings never match
    heard(player, "colour_snap/snap_red")
    player.wait_for(scores=(0, -1))


def colors(player, bench):
    player.wait_for(phase="playing")
    player.press("p1_a")
    player.wait_until(lambda: player.screen.lamps.p1_green and player.screen.lamps.p1_red)
    # A press that beats its own prompt is out of turn, and a tick may be shown one tick early.
    seen_us = wall_us()
    player.wait_until(lambda: player.state.stamp_us > seen_us + time_of(2))
    player.press("p2_b")
    player.wait_until(lambda: player.screen.digits == "0010")
    heard(player, "colors/reveal")
    player.wait_for(over=True, winner=2)
    reads(player, "game over")


GAMES = {
    bow_and_arrow: "",
    space_invaders: "fire_rate=0",
    pump_it_up: "",
    colour_snap: "names=Blue,Red level=1",
    colors: "rounds=1 reveal_seconds=0.2",
}


def through_real_drivers(play):
    """Also check that the emulators decode, from the drivers' bytes, what the game published."""

    def watched(player, bench):
        decoded = {name: player.record(topics.emulated(t)) for name, t in topics.SCREENS.items()}
        play(player, bench)
        wired = [
            name
            for name, frames in decoded.items()
            if player.node.count_publishers(f"emulated/display/{name}")
        ]
        assert wired
        for name in wired:
            player.wait_until(
                lambda name=name: decoded[name][-1:] == [getattr(player.screen, name)]
            )

    return watched


def select(player, game):
    client = player.node.create_client(SelectGame, services.SELECT.name)
    player.wait_until(client.service_is_ready)
    answer = client.call_async(SelectGame.Request(game=game))
    player.wait_until(answer.done)
    assert answer.result().success, answer.result().message


def menu_switches_games(player, bench):
    player.wait_for(game="menu")
    select(player, "space_invaders")
    player.wait_for(game="space_invaders")
    space_invaders(player, bench)
    player.press("menu")
    player.wait_for(game="menu")
    player.press("p2_b")  # up, to the game before
    player.press("start")
    player.wait_for(phase="game")  # its page; two presses in one tick would count as one
    player.press("start")
    player.wait_for(game="bow_and_arrow")
    bow_and_arrow(player, bench)
    assert player.screen.displays == ("matrix",)
    assert not any(player.screen.lcd)


def record(player, bench):
    journal = player.record(topics.JOURNAL)
    colors(player, bench)
    (last,) = player.wait_until(lambda: [e for e in journal if isinstance(e.body, End)])
    (bench.folder / "digest").write_text(last.digest)


def replay(player, bench):
    log = player.record(ROSOUT)
    digest = (bench.folder / "digest").read_text()
    assert json.loads(bench.verify("--json"))["digest"] == digest
    player.wait_for(over=True, winner=2)
    player.wait_until(lambda: player.screen.digits == "0010")
    player.wait_until(lambda: any(digest in line for line in log))


ROSOUT = topics.Topic(
    "/rosout", "rcl_interfaces/msg/Log", topics.Qos(100, latched=True), dict, lambda log: log.msg
)


def nodes_come_back(player, bench):
    """Each kind of node is killed in mid-match, and takes up its work again."""
    shown = player.record(topics.emulated(topics.MATRIX))
    played = player.record(topics.emulated(topics.TRACK))
    bow_and_arrow(player, bench)
    match_id = player.state.match_id

    bench.kill("buttons")
    player.set(pause=1)  # held, so that the new node finds it down
    player.wait_for(paused="player", match_id=match_id)
    player.set(pause=0)

    player.wait_until(lambda: shown[-1] == player.screen.matrix)
    shown.clear()
    bench.kill("matrix")
    player.wait_until(lambda: player.screen.matrix in shown)

    played.clear()
    bench.kill("mp3")
    player.press("pause")
    player.wait_for(paused="", match_id=match_id)
    player.wait_until(lambda: any(t.sound and not t.paused for t in played))

    bench.kill("game")
    player.wait_until(lambda: player.state.match_id != match_id)
    assert player.state.phase == "opening"
    assert "cut short" in bench.verify()


def _scenarios():
    for play, options in GAMES.items():
        match = {"game": play.__name__, "options": options, "seed": "1"}
        yield f"{play.__name__} in sim", [Phase(play, {"sim": match})]
        radio = match | {"profile": "emulated", "link": "xbee", "headless": "true"}
        boards = {"controller": radio, "display": radio}
        yield f"{play.__name__} by radio", [Phase(through_real_drivers(play), boards)]

    yield (
        "the menu",
        [Phase(menu_switches_games, {"sim": {"options": "space_invaders.fire_rate=0"}})],
    )

    recorded = {"game": "colors", "options": GAMES[colors], "record": "{folder}/bag"}
    again = {"bag": "{folder}/bag"}
    yield "record and replay", [Phase(record, {"sim": recorded}), Phase(replay, {"replay": again})]

    crashing = {
        "game": "bow_and_arrow",
        "profile": "emulated",
        "headless": "true",
        "record": "{folder}/bag",
    }
    yield "killed nodes", [Phase(nodes_come_back, {"hardware": crashing})]


SCENARIOS = dict(_scenarios())
