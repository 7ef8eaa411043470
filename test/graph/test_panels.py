"""The panels and the MP3 module, live, with their real drivers on emulated parts."""

import pytest

from duocade_engine import topics
from support.hearing import beep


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
    player.wait_until(lambda: effects and tracks[-1].sound and len(shown) > 20)
    sample = {frame for frame in shown[-20:] if any(frame)}
    player.wait_until(lambda: len(sample & set(drawn)) > 10)
    assert tracks[-1].sound in (None, player.tracks[-1].sound)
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
