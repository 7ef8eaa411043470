import threading

import pytest

from game_nodes.games.pump_it_up.screens.selection import REFRESH_TICKS
from game_nodes.games.pump_it_up.songs import index
from game_nodes.games.pump_it_up.songs.song_file import SongFile
from game_nodes.games.pump_it_up.songs.source import CACHE, SongSource
from support.dancing import Dancer, write_library

MANY = index.FEW_FILES + 10


@pytest.fixture
def files_read(monkeypatch):
    """The names of the folders whose songs this process has read."""
    names, read = [], SongFile.read

    def watched(file, only=None):
        names.append(file.path.parent.name)
        return read(file, only)

    monkeypatch.setattr(SongFile, "read", watched)
    return names


def count(data):
    return SongSource(data).read("songs/count")


def test_only_files_that_have_changed_are_read_again(tmp_path, files_read):
    write_library(tmp_path / "songs", 4)
    assert count(tmp_path) == len(files_read) == 4
    files_read.clear()
    with (tmp_path / "songs/Pack 1/Song 0002/steps.sm").open("a") as file:
        file.write("\n")
    (tmp_path / "songs/Pack 1/Song 0003/steps.sm").unlink()
    assert (count(tmp_path), files_read) == (3, ["Song 0002"])
    assert len((tmp_path / CACHE).read_bytes().splitlines()) == 3


@pytest.mark.parametrize(
    "damage",
    [lambda old: old[:-30], lambda old: old.replace(b"S10", b"S11"), lambda old: b"\xff\n"],
)
def test_a_damaged_cache_is_mended(tmp_path, damage):
    write_library(tmp_path / "songs", 1)
    count(tmp_path)
    whole = (tmp_path / CACHE).read_bytes()
    (tmp_path / CACHE).write_bytes(damage(whole))
    assert count(tmp_path) == 1
    assert (tmp_path / CACHE).read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_no_song(tmp_path):
    write_library(tmp_path / "songs", 2)
    (tmp_path / CACHE).mkdir()
    assert count(tmp_path) == 2


def test_with_no_songs_nothing_is_written(tmp_path):
    assert (count(tmp_path), list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(("python", "read_here"), [(index.sys.executable, 0), ("/none", MANY)])
def test_many_files_are_read_by_another_process_if_there_can_be_one(
    tmp_path, files_read, monkeypatch, python, read_here
):
    write_library(tmp_path / "songs", MANY)
    monkeypatch.setattr(index.sys, "executable", python)
    assert (count(tmp_path), len(files_read)) == (MANY, read_here)


def test_live_play_does_not_wait_for_the_index_and_the_list_grows_by_itself(tmp_path, monkeypatch):
    write_library(tmp_path / "songs", MANY)
    may_read = threading.Event()

    def held_back(self, names):
        may_read.wait(30)
        return [index.read_entry(self.folder, name) for name in names]

    monkeypatch.setattr(index.SongIndex, "_read_in_a_process", held_back)
    source = SongSource(tmp_path)
    source.prefetch()
    dancer = Dancer(resources=source.read)
    dancer.tap("p1_dl")
    assert dancer.rules.selection.count == 7
    assert "Reading songs" in dancer.screen
    may_read.set()
    source.index.wait(to_the_end=True)
    dancer.wait(REFRESH_TICKS)
    assert (dancer.rules.selection.count, dancer.rules.selection.waiting) == (7 + MANY, 0)
    source.close()
