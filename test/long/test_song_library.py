"""A real library of songs, in the folder that DUOCADE_TEST_SONGS names. `-s` shows the counts."""

import os
import random
import shutil
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path

import pytest

from duocade_kit import BadInput
from game_nodes.games.pump_it_up.songs.folder import song_files
from support.bags import result

SAMPLE = 200


@pytest.fixture(scope="module")
def library():
    """Give each file's charts, as their types and names, and how many more it cannot play."""
    if not (folder := os.environ.get("DUOCADE_TEST_SONGS")):
        pytest.skip("DUOCADE_TEST_SONGS names no folder of StepMania songs")
    found = {}
    for file in song_files(Path(folder)):
        try:
            song = file.read()
        except BadInput:
            found[file.path] = [], file.path.read_bytes().upper().count(b"#NOTES")
        else:
            found[file.path] = [(c.type, c.name) for c, _ in song.listed()], len(song.unread)
    return found


def test_99_percent_of_songs_and_of_charts_load(library):
    songs = sum(bool(charts) for charts, _ in library.values())
    types = Counter(kind for charts, _ in library.values() for kind, _ in charts)
    charts = types.total() + sum(unread for _, unread in library.values())
    print(f"\n{songs} of {len(library)} songs, {types.total()} of {charts} charts: {dict(types)}")
    assert songs >= 0.99 * len(library) > 0
    assert types.total() >= 0.99 * charts


def sample_of(library):
    """Take from each type in turn, so that the rare ones are in it."""
    by_type, dice = defaultdict(list), random.Random(1)
    for path, (charts, _) in library.items():
        for kind, name in charts:
            by_type[kind].append((kind, path, name))
    for charts in by_type.values():
        dice.shuffle(charts)
    return [each for each in chain(*zip_longest(*by_type.values())) if each][:SAMPLE]


def test_perfect_scores_100_on_a_sample_and_each_bag_verifies_without_the_file(library, tmp_path):
    sample, short = sample_of(library), []
    print(f"\n{dict(Counter(kind for kind, _, _ in sample))}")
    for _, path, name in sample:
        copy, bag = Path(shutil.copy(path, tmp_path)), tmp_path / "bag"
        options = (f"song={copy}", f"difficulty={name}", "judge=timed")
        words = [word for option in options for word in ("--set", option)]
        played = result("run", "pump_it_up", *words, "--bot", "1=perfect", "--record", bag)
        copy.unlink()
        assert result("verify", bag) == played, (path, name)
        shutil.rmtree(bag)
        if played["scores"] != [100]:
            short.append((path.name, name, played["scores"]))
    assert not short
