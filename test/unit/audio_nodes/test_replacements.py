import pytest

from audio_nodes.replacements import replacement


def put(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


@pytest.mark.parametrize("file", ["tick.wav", "tick.OGG", "Tick.Mp3", "tick.flac"])
def test_a_file_of_any_kind_and_letter_case_is_found(data_home, file):
    path = put(data_home / "sounds" / "colour_snap" / file)
    assert replacement("colour_snap/tick") == path


def test_other_files_replace_nothing(data_home):
    assert replacement("colour_snap/tick") is None
    for file in ("colour_snap/tick.txt", "colour_snap/ticks.wav", "colors/tick.wav"):
        put(data_home / "sounds" / file)
    assert replacement("colour_snap/tick") is None


def test_a_lossless_file_comes_before_a_lossy_one(data_home):
    paths = [put(data_home / "sounds" / "game" / file) for file in ("a.mp3", "a.wav")]
    assert replacement("game/a") == paths[1]


def test_a_name_cannot_lead_out_of_the_folder(data_home):
    put(data_home / "outside.wav")
    put(data_home / "sounds" / "game" / "inside.wav")
    for name in ("../outside", "game/../../outside", str(data_home / "outside"), "game/\0", ""):
        assert replacement(name) is None
