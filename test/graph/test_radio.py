"""The radio's three nodes on a live graph."""

import json
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from duocade_bus import topics
from duocade_engine.messages.health import ERROR, OK, WARN, Diagnosis
from duocade_parts.serial_port import open_port
from input_nodes.links.driver import LinkDriver
from input_nodes.links.emulator.ports import port_of
from input_nodes.links.protocol.receiver import NO_SIGNAL, LinkReceiver
from input_nodes.links.topics import in_range_topic, plugged_topics
from input_nodes.links.xbee.driver.transport import UNPLUGGED, RadioConfig, RadioTransport
from support.executables import Executables
from support.processes import DUOCADE, wait_until
from support.radio import new_air, on_ptys

NODES = Path(DUOCADE).parents[1] / "lib" / "duocade"
PLAY = ("play", "space_invaders", "--link", "xbee", "--headless", "--seed", "1", "--json")


def node(name, **parameters):
    pairs = (word for pair in parameters.items() for word in ("-p", "{}:={}".format(*pair)))
    return NODES / name, "--ros-args", *pairs


def switch(player, topic):
    send = player.node.sender(topic)
    player.wait_until(lambda: send.listeners)
    return send


def latest_diagnosis(reports, part):
    unheard = Diagnosis(part, WARN, "")
    return next((each for (each,) in reversed(reports) if each.part == part), unheard)


def test_a_script_crosses_a_bad_radio_and_keeps_its_times(duocade, tmp_path):
    taps = [(0.3 + step / 10, "p1_a", 1 - step % 2) for step in range(12)]
    script, config = tmp_path / "taps.csv", tmp_path / "bad_radio.yaml"
    script.write_text("seconds,control,value\n" + "".join("{},{},{}\n".format(*t) for t in taps))
    config.write_text("xbee_air:\n  ros__parameters: {loss_percent: 20, jitter: 0.01}\n")
    bag, heard = tmp_path / "bag", tmp_path / "heard.csv"
    duocade(
        *PLAY, "--script", script, "--config", config, "--seconds", 2.5, "--record", bag
    ).result()
    assert duocade("export", bag, heard).wait(30) == 0
    rows = [line.split(",") for line in heard.read_text().splitlines() if ",p1_a," in line]
    assert [int(row[2]) for row in rows] == [value for _, _, value in taps]
    assert [float(row[0]) for row in rows] == pytest.approx([tap[0] for tap in taps], abs=0.09)
    assert not port_of("xbee", "display", "").is_symlink()


def test_an_unplugged_radio_pauses_the_match_which_then_goes_on_and_verifies(
    duocade, player, tmp_path
):
    links, diagnoses = player.record(topics.LINK_STATUS), player.record(topics.DIAGNOSTICS)
    game = duocade(*PLAY, "--record", tmp_path / "bag")
    player.wait_for(phase="opening")
    player.press("start")
    player.wait_for(phase="playing")
    player.set(p1_a=1)
    player.wait_until(lambda: player.state.controls.get("p1_a") and links[-1].rssi == -45)
    assert links[-1].round_trip > 0.02

    plug = switch(player, plugged_topics("xbee")["display"])
    plug(False)
    paused = player.wait_for(paused="link")
    player.wait_until(lambda: not player.state.controls.get("p1_a"))
    player.wait_until(lambda: links[-1].reason == UNPLUGGED)
    player.wait_until(lambda: latest_diagnosis(diagnoses, "/xbee_rx").level == ERROR)
    process = psutil.Process(game.pid)
    process.cpu_percent()
    player.wait_until(lambda: player.state.tick > paused.tick + 90)
    assert process.cpu_percent() < 50  # a reader that spins takes a whole core

    plug(True)
    player.wait_for(paused="")
    player.wait_until(lambda: player.state.controls.get("p1_a"))
    player.wait_until(lambda: latest_diagnosis(diagnoses, "/xbee_rx").level == OK)
    assert "rssi_dbm" in latest_diagnosis(diagnoses, "/xbee_rx").values

    switch(player, in_range_topic("xbee"))(False)
    player.wait_until(lambda: links[-1].reason == NO_SIGNAL)
    player.wait_for(paused="link")
    game.interrupt()
    played = json.loads(game.out.splitlines()[-1])
    assert duocade("verify", tmp_path / "bag", "--json").result() == played


@pytest.mark.slow
def test_two_boards_start_in_any_order_and_any_radio_node_may_be_killed(player, tmp_path):
    arguments = {"game": "space_invaders", "profile": "sim", "link": "xbee", "headless": "true"}
    with (
        Executables(tmp_path, "controller", arguments) as controller,
        Executables(tmp_path, "display", arguments) as display,
    ):
        links = player.record(topics.LINK_STATUS)
        controller.start("xbee_tx", "adc", "buttons")
        display.start(*(name for name in display.members if name != "xbee_air"))
        for process in (*controller.running.values(), *display.running.values()):
            wait_until(lambda process=process: "]: ready" in process.err)
        player.wait_until(lambda: links)
        player.press("start")  # it waits for the link, but only for ten seconds
        display.start("xbee_air")
        player.wait_for(phase="playing")

        nodes = ((controller, "xbee_tx"), (display, "xbee_rx"), (display, "xbee_air"))
        for dial, (board, name) in enumerate(nodes):
            board.running[name].send_signal(signal.SIGKILL)
            player.wait_for(paused="link")
            player.set(dial=dial)
            board.start(name)
            player.wait_for(paused="")
            player.wait_until(lambda dial=dial: player.state.controls.get("dial") == dial)
        controller.stop()
        display.stop()


def test_a_script_on_a_lone_controller_board_counts_from_the_link_coming_up(start, tmp_path):
    script, reports, air = tmp_path / "taps.csv", [], new_air()
    script.write_text("seconds,control,value\n0.5,p2_c,1\n0.6,p2_c,0\n0.7,text,hi\n")
    air.add_pair()
    with closing(on_ptys(air, tmp_path)) as radios:
        radio = RadioTransport(RadioConfig("xbee_rx", str(radios.ports["display"])))
        with closing(LinkDriver(LinkReceiver(reports.append, 1), radio)) as display:
            display.start()
            start(*node("script", file=script))
            start(*node("buttons"))
            start(*node("xbee_tx", profile="hardware", port=radios.ports["controller"]))
            wait_until(lambda: "".join(report.text for report in reports) == "hi")
    assert [report.values.get("p2_c") for report in reports].count(1) == 1


def test_the_original_controller_works_the_stick_and_the_button(start, player):
    axes, buttons = player.record(topics.AXES), player.record(topics.BUTTONS)
    start(*node("xbee_air", api_mode=0, baud=9600))
    start(*node("xbee_rx", protocol="original"))
    wait_until(port_of("xbee", "controller", "").exists)
    with open_port("controller", str(port_of("xbee", "controller", "")), 9600) as wire:
        wait_until(lambda: wire.write(b"\xfd") and axes and axes[-1].values == {"stick_y": 4095})
        wait_until(lambda: buttons and buttons[-1].values == {"p1_a": 1})
    player.wait_until(lambda: not buttons[-1].values)


@pytest.mark.parametrize("name", ["xbee_tx", "xbee_rx"])
def test_a_radio_that_is_missing_at_the_start_is_reported_and_then_used(
    start, player, tmp_path, name
):
    board = {"xbee_tx": "controller", "xbee_rx": "display"}[name]
    diagnoses, air = player.record(topics.DIAGNOSTICS), new_air()
    start(*node(name, profile="hardware", port=tmp_path / board))
    remedy = f"{name}: there is no {tmp_path / board}; plug it in"
    player.wait_until(lambda: remedy in latest_diagnosis(diagnoses, f"/{name}").message)
    air.add_pair()
    with closing(on_ptys(air, tmp_path)):
        player.wait_until(lambda: latest_diagnosis(diagnoses, f"/{name}").values["partner"])
