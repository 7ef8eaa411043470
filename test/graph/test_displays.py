"""The displays and the MP3 module, live, with their real drivers on emulated parts."""

from contextlib import closing

import pytest

from audio_nodes.mp3.emulator import EmulatedCard, EmulatedMp3
from audio_nodes.mp3.manifest import Manifest
from duocade_bus import topics
from duocade_engine.messages.cabinet import CabinetSettings
from duocade_engine.system.clocks import steady_us
from duocade_parts.pty import Pty
from support.hearing import beep
from support.processes import DUOCADE, wait_until


@pytest.fixture
def play(duocade, tmp_path):
    def play(game, parts, *arguments, profile="emulated", more=""):
        config = tmp_path / "cabinet.yaml"
        config.write_text(f"cabinet:\n  ros__parameters:\n    parts: [{parts}]\n{more}")
        common = ("--headless", "--no-record", "--profile", profile, "--config", config)
        return duocade("play", game, *common, *arguments)

    return play


def test_the_matrix_shows_the_games_pixels_and_the_module_plays_its_sounds(play, player):
    drawn = player.record(topics.MATRIX)
    shown, tracks, effects = (
        player.record(topics.emulated(topic))
        for topic in (topics.MATRIX, topics.TRACK, topics.EFFECT)
    )
    game = play("bow_and_arrow", "matrix, mp3", "--bot", "1")
    player.wait_until(lambda: effects and len(shown) > 20)
    # Only the newest message of each topic is read, so any one frame may be missing from `drawn`.
    player.wait_until(lambda: len(set(filter(any, shown[-20:])) & set(drawn)) > 10)
    player.wait_until(lambda: tracks and player.tracks)
    player.wait_until(lambda: tracks[-1].sound and tracks[-1].sound == player.tracks[-1].sound)
    assert effects[0].name.startswith("bow_and_arrow/")
    game.interrupt()


def test_the_graphic_lcd_shows_the_games_dots_and_short_effects_go_to_the_tone(play, player):
    shown, tones, effects = (
        player.record(topics.emulated(topic)) for topic in (topics.LCD, topics.TONE, topics.EFFECT)
    )
    effect = player.node.sender(topics.EFFECT)
    game = play("space_invaders", "graphic_lcd, tone, mp3")
    player.wait_until(lambda: shown and any(shown[-1]) and shown[-1] == player.screen.lcd)

    player.wait_until(lambda: effect.listeners >= 3)  # tone, mp3 and the player
    effect(beep(440, 1.0, "test/short"))
    player.wait_until(lambda: any(tone.notes for tone in tones))
    effect(beep(440, 1.1, "test/long"))
    assert player.wait_until(lambda: effects)[0].name == "test/long"
    game.interrupt()


def test_the_text_lcd_shows_the_games_characters_and_glyphs(play, player):
    shown = player.record(topics.emulated(topics.TEXT))
    game = play("pump_it_up", "text_lcd")
    player.wait_until(lambda: shown and shown[-1].glyphs and shown[-1] == player.screen.text)
    game.interrupt()


def test_a_game_too_large_for_the_text_lcd_says_so(play):
    game = play("pump_it_up", "text_lcd", more="text_lcd:\n  ros__parameters:\n    size: 16x2\n")
    assert game.wait(30) == 2
    assert "pump_it_up needs a display that this cabinet lacks: text of 20x4" in game.err


def test_hardware_that_is_missing_stops_the_start_and_is_not_simulated(play):
    absent = "text_lcd:\n  ros__parameters:\n    i2c_bus: 9797\n"
    game = play("pump_it_up", "text_lcd", profile="hardware", more=absent)
    assert game.wait(30) == 2
    assert "text_lcd cannot find /dev/i2c-9797; turn I2C on" in game.err
    assert "Traceback" not in game.err


def test_the_matrix_dims_by_the_cabinets_brightness(play, player):
    shown = player.record(topics.emulated(topics.MATRIX))
    draw, settings = player.node.sender(topics.MATRIX), player.node.sender(topics.SETTINGS)
    more = "matrix:\n  ros__parameters:\n    {library: piomatter, brightness: 80}\n"
    game = play("colors", "matrix", more=more)
    player.wait_until(lambda: player.state.tick and draw.listeners >= 2)
    white = b"\xff" * 64 * 64 * 3
    player.wait_until(lambda: draw(white) or (shown and set(shown[-1]) == {204}))
    settings(CabinetSettings(brightness=50))
    player.wait_until(lambda: max(shown[-1]) == 102)
    game.interrupt()


def test_an_oled_and_an_arcade_stick_play_space_invaders(play, player):
    shown, axes = player.record(topics.emulated(topics.LCD)), player.record(topics.AXES)
    game = play("space_invaders", "oled, arcade_stick")
    player.wait_until(lambda: shown and any(shown[-1]) and shown[-1] == player.screen.lcd)
    player.set(stick_x=3500)
    player.wait_until(lambda: axes and axes[-1].values.get("dial") == 4095)
    assert axes[-1].values["stick_x"] == 4095
    game.interrupt()


def test_an_mp3_module_whose_port_comes_late_is_reported_and_then_used(start, player, tmp_path):
    port, manifest = tmp_path / "port", tmp_path / "card.json"
    manifest.write_text(Manifest().as_json())
    diagnoses = player.record(topics.DIAGNOSTICS)
    values = ("profile:=hardware", f"port:={port}", f"manifest:={manifest}")
    node = start(f"{DUOCADE}-node", "mp3", "--ros-args", *(w for v in values for w in ("-p", v)))

    def says(text):
        return [line for lines in diagnoses[-1:] for line in lines if text in line.message]

    player.wait_until(lambda: says("plug it in"))
    module = EmulatedMp3(EmulatedCard(), steady_us, lambda *heard: None)
    with closing(Pty()) as pty:
        port.symlink_to(pty.path)

        def answered():
            module.write(pty.read())
            pty.write(module.read(4096))
            return says("working")

        wait_until(answered)
        node.interrupt()
