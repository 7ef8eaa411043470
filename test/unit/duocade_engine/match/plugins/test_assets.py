"""What an outside game brings with it: modules, art, sound, resources and older rules."""

import json
import time
import wave

import numpy as np
import pytest
import soundfile
from PIL import Image

from duocade_engine.match.game_sounds import announce, recording_of
from duocade_engine.match.plugins import file_watch
from duocade_engine.match.plugins.source_file import load_file
from duocade_engine.messages.sounds import encode_sound
from duocade_kit import Note, Sound
from duocade_kit.files.atomic import write_file
from support.authors import write_game
from support.command import command

ART = "from duocade_kit import *\nSHIP = Sprite('ship.png')\nTHEME = Sound('tally/theme', '{}')\n"


def write_assets(folder, sound="theme.wav", colour="red"):
    Image.new("RGB", (4, 4), colour).save(folder / "ship.png")
    soundfile.write(folder / sound, np.sin(np.arange(22050) / 7) / 2, 44100)
    (folder / "art.py").write_text(ART.format(sound))
    file = write_game(
        folder,
        step="tick.play(art.THEME)",
        draw="screens.matrix.sprite(20, 20, art.SHIP)",
        game="sounds=[art.THEME]",
    )
    file.write_text(f"import art\n{file.read_text()}")
    return file


def result(*words):
    outcome = command(*words, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("sound", ["theme.wav", "theme.flac", "theme.ogg", "theme.mp3"])
def test_a_recording_is_heard_in_an_export_and_the_bag_names_no_file(sound, tmp_path):
    file, bag, out = write_assets(tmp_path, sound), tmp_path / "bag", tmp_path / "out.wav"
    assert load_file(file).sounds[0].seconds == pytest.approx(0.5, abs=0.06)
    result("run", file, "--bot=1", "--record", bag)
    assert command("export", bag, out, "--game", file).status == 0
    with wave.open(str(out)) as heard:
        samples = np.frombuffer(heard.readframes(heard.getnframes()), np.int16)
    assert np.abs(samples[len(samples) * 3 // 4 :]).max() > 3000  # so it has looped
    assert b"theme" not in b"".join(path.read_bytes() for path in bag.iterdir())


def test_other_art_gives_the_same_digest(tmp_path):
    file = write_assets(tmp_path)
    played = result("run", file, "--bot=1", "--record", tmp_path / "bag")
    write_assets(tmp_path, "other.ogg", "blue")
    assert result("verify", tmp_path / "bag", "--game", file) == played


@pytest.mark.parametrize("name", ["ship.png", "theme.wav"])
@pytest.mark.parametrize("damage", ["gone", "empty", "text", "cut", "folder"])
def test_a_missing_or_broken_asset_is_refused_by_its_name_as_the_game_loads(name, damage, tmp_path):
    file, asset = write_assets(tmp_path), tmp_path / name
    content = {"empty": b"", "text": b"not found" * 9, "cut": asset.read_bytes()[:44]}.get(damage)
    asset.unlink()
    if content is not None:
        asset.write_bytes(content)
    elif damage == "folder":
        asset.mkdir()
    refused = command("list", file)
    assert (refused.status, f"{asset}: " in refused.err) == (2, True), refused.err


def test_a_speaker_finds_a_recording_by_its_name_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (theme,) = load_file(write_assets(tmp_path)).sounds
    assert recording_of(Sound(theme.name)) is None
    announce(theme)
    assert str(tmp_path) not in str(encode_sound(theme))
    assert recording_of(Sound(theme.name)) == tmp_path / "theme.wav"
    assert recording_of(Sound(theme.name, (Note(0, 1, 440),))) is None
    assert recording_of(Sound(str(tmp_path / "theme.wav"))) is None


@pytest.mark.parametrize(
    "line",
    [
        "from words import TITLE",
        "from .words import TITLE",
        "import parts.inner; TITLE = parts.inner.TITLE",
        "from parts import inner; TITLE = inner.TITLE",
        "import random as r; TITLE = 'Own' if r.randint else ''",
    ],
)
def test_a_module_beside_the_file_is_found_after_pythons_own(line, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "words.py").write_text("TITLE = 'Own'")
    (tmp_path / "parts" / "inner.py").write_text("from words import TITLE")
    (tmp_path / "random.py").write_text("1 // 0")
    file = write_game(tmp_path, game="title=TITLE")
    file.write_text(f"{line}\n{file.read_text()}")
    assert load_file(file).title == "Own"


def test_saving_a_module_or_an_asset_reloads_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(file_watch, "POLL_SECONDS", 0.01)
    file = write_assets(tmp_path)
    watch = file_watch.FileWatch(str(file))
    load_file(file)

    def next_save():
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            for save in watch.saves():
                return save
            time.sleep(0.005)
        raise AssertionError("the game was not loaded again")

    try:
        write_file(tmp_path / "art.py", ART.format("later.wav"))  # so that it is never seen empty
        assert "later.wav: there is no such file" in str(next_save())
        (tmp_path / "theme.wav").rename(tmp_path / "later.wav")
        assert next_save().sounds[0].file == str(tmp_path / "later.wav")
    finally:
        watch.close()


LEVELS = """
class Levels(ResourceSource):
    def read(self, name):
        return int(open(name.removeprefix("levels/")).read())
LEVEL = ResourceName("map", "", "", prefix="levels/")
"""


def test_a_game_brings_its_own_resources_and_replays_with_them_gone(tmp_path):
    init = "self.score = setup.read('levels/' + setup.option(LEVEL))"
    file = write_game(tmp_path, init=init, game="resources=Levels, options=[LEVEL]")
    file.write_text(file.read_text().replace("COUNT = [0]", LEVELS))
    (level := tmp_path / "level.txt").write_text("700")
    played = result("run", file, "--set", f"map={level}", "--record", tmp_path / "bag")
    assert played["scores"] == [700]
    level.unlink()
    assert result("verify", tmp_path / "bag", "--game", file) == played
    level.write_text("1")
    assert result("run", file, "--script", tmp_path / "bag") == played


def test_check_plays_a_script_by_the_rules_that_made_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = write_game(tmp_path, step="1 // (self.now - 20 or self.version - 1)")
    first = file.read_text().replace("(Rules):", "(Rules):\n    version = 1")
    file.write_text(first)
    command("run", file, "--record", "bag")
    mended = "\nclass Mended(Tally): version = 2\nfrom dataclasses import replace\n"
    file.write_text(f"{first}{mended}GAME = replace(GAME, version=2, rules=Mended, older=[GAME])")
    assert command("run", file).status == 0
    found = command("check", file, "--script", "bag").out
    assert "a crash, at tick 20" in found and "1 fault" in found
