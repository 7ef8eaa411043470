"""On hardware, every part here is at a path that does not exist, or on a pseudo-terminal."""

import subprocess
import sys
from contextlib import closing

import pytest

from audio_nodes.mp3 import checks as mp3
from duocade_app.cli.doctor import computer
from duocade_app.graph.config import read_config
from duocade_bus.namespace_lock import lock_namespace
from input_nodes.buttons import emulator as buttons_emulator
from input_nodes.buttons.emulator import EmulatedButtons
from support.cabinets import CABINETS, shipped, write_config
from support.command import command


def lines(outcome, verdict):
    rows = (line.split(maxsplit=2) for line in outcome.out.splitlines())
    return {row[1]: row[2] for row in rows if row[:1] == [verdict]}


def test_a_computer_alone_is_checked_and_left_as_it_was(data_home):
    outcome = command("doctor")
    assert outcome.status == 0
    assert list(lines(outcome, "ok")) == ["ros", "data", "scores", "window", "speaker"]
    assert not data_home.parent.exists()


def test_no_display_and_no_sound_are_no_faults_on_a_laptop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    outcome = command("doctor")
    assert outcome.status == 0
    assert "--headless" in lines(outcome, "note")["window"]
    assert "aplay" in lines(outcome, "note")["speaker"]


def test_ros_that_does_not_import_is_a_fault(monkeypatch):
    monkeypatch.setattr(computer, "ROS_IMPORTS", "import absent_rclpy")
    outcome = command("doctor")
    assert outcome.status == 1
    assert "No module named 'absent_rclpy'" in lines(outcome, "FAULT")["ros"]


def test_the_doctor_itself_never_imports_ros():
    code = "import sys, duocade_app.cli.commands.doctor; sys.exit('rclpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_damaged_scores_file_is_named_and_kept(data_home):
    data_home.mkdir(parents=True)
    (data_home / "scores.sqlite3").write_text("not a database" * 99)
    outcome = command("doctor")
    assert outcome.status == 1
    assert "move it away" in lines(outcome, "FAULT")["scores"]
    assert (data_home / "scores.sqlite3").read_text() == "not a database" * 99


def test_a_file_in_place_of_the_data_folder_is_a_fault(data_home):
    data_home.parent.mkdir()
    data_home.touch()
    assert "XDG_DATA_HOME" in lines(command("doctor"), "FAULT")["data"]


@pytest.mark.parametrize("name", CABINETS)
def test_each_shipped_cabinet_is_well_when_emulated(name):
    outcome = command("doctor", "--config", shipped(name), "--profile", "emulated")
    parts = read_config(shipped(name))["cabinet"]["parts"]
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "No faults found.")
    assert {"lamps" if "lamp" in part else part for part in parts} <= {*lines(outcome, "ok")}


def test_a_board_is_checked_for_its_own_parts_only():
    words = ("bow_and_arrow", "--profile", "emulated", "--link", "xbee", "--board", "controller")
    found = lines(command("doctor", *words), "ok").keys()
    assert found >= {"adc", "buttons", "xbee_tx"}
    assert not found & {"matrix", "mp3", "xbee_rx", "scores"}


def test_every_missing_part_is_named_with_its_remedy(tmp_path, monkeypatch):
    pytest.importorskip("spidev", reason="the extra `hardware` is not installed")
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    config = write_config(
        tmp_path,
        "adc, buttons, text_lcd, tone, mp3, speaker",
        game="game: pump_it_up",
        adc="spi_bus: 99",
        buttons="gpio_chip: 9999, pins.p1_a: 17",
        text_lcd="i2c_bus: 9999",
        tone="gpio_chip: 9999",
        mp3=f"port: {tmp_path}/module",
        xbee_tx=f"port: {tmp_path}/one",
        xbee_rx=f"port: {tmp_path}/other",
    )
    outcome = command("doctor", "--config", config, "--link", "xbee")
    faults = lines(outcome, "FAULT")
    remedies = {
        "adc": "turn SPI on", "buttons": "gpio_chip", "text_lcd": "turn I2C on",
        "speaker": "audio group", "tone": "gpio_chip", "mp3": "duocade card",
        "xbee_tx": "plug it in", "xbee_rx": "plug it in",
    }  # fmt: skip
    assert (outcome.status, outcome.out.splitlines()[-1]) == (1, "8 faults found.")
    assert {part: remedies[part] in text for part, text in faults.items()} == dict.fromkeys(
        remedies, True
    )


@pytest.mark.parametrize("task", [(), ("--patterns",), ("--watch",)])
def test_no_part_is_opened_while_pins_clash(tmp_path, task):
    config = write_config(tmp_path, "buttons, matrix", buttons="pins.p1_a: 17")
    outcome = command("doctor", "--config", config, "--profile", "emulated", *task)
    assert outcome.status == 1
    assert "GPIO17" in lines(outcome, "FAULT")["wiring"]
    assert not lines(outcome, "ok").keys() & {"buttons", "matrix"}


def test_real_parts_are_left_to_a_game_that_is_running(tmp_path):
    config = write_config(tmp_path, "text_lcd", text_lcd="i2c_bus: 9999")
    with closing(lock_namespace("")):
        assert list(lines(command("doctor", "--config", config), "FAULT")) == ["game"]
        assert command("doctor").status == 0


def test_a_button_that_reads_as_pressed_is_mentioned(monkeypatch):
    class Stuck(EmulatedButtons):
        def __init__(self, setting):
            super().__init__(setting)
            self.move({"p2_b": 1}, 0)

    monkeypatch.setattr(buttons_emulator, "EmulatedButtons", Stuck)
    outcome = command("doctor", "colors", "--profile", "emulated")
    assert lines(outcome, "note")["buttons"].startswith("pressed now: p2_b;")


def test_a_card_that_lacks_a_games_sounds_is_a_fault(monkeypatch):
    class Old(mp3.EmulatedCard):
        def put(self, sound, *, is_effect):
            if not sound.name.endswith("/loss"):
                super().put(sound, is_effect=is_effect)

    monkeypatch.setattr(mp3, "EmulatedCard", Old)
    outcome = command("doctor", "bow_and_arrow", "--profile", "emulated")
    assert "lacks 1 of the games' sounds" in lines(outcome, "FAULT")["mp3"]


def test_a_radio_at_another_speed_is_a_fault_that_gives_the_speed(tmp_path):
    config = write_config(tmp_path, "matrix", xbee_air="baud: 115200", xbee_rx="baud: 9600")
    outcome = command("doctor", "--config", config, "--profile", "emulated", "--link", "xbee")
    assert lines(outcome, "FAULT") == {"xbee_rx": "it runs at 115200 baud; set `baud` to 115200"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["colrs"], "did you mean 'colors'"),
        (["--config", "absent.yaml"], "absent.yaml"),
        (["--profile", "real"], "unknown profile"),
        (["--seconds", "soon"], "must be a number"),
        (["--watch", "--patterns"], "not allowed with"),
        (["--watch", "--profile", "sim"], "has no parts"),
        (["colors", "--profile", "emulated", "--calibrate"], "no stick or dial"),
        (["--profile", "emulated", "--board", "display", "--watch"], "no stick, button or pad"),
        (["--profile", "emulated", "--board", "controller", "--patterns"], "no display"),
        (["--profile", "emulated", "--set-up-radios", "one", "./one"], "needs two ports"),
    ],
)
def test_unusable_input_is_one_line_and_status_2(words, cause):
    outcome = command("doctor", *words)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
