from itertools import pairwise

import numpy as np
import pytest

from audio_nodes.synth import render
from duocade_kit import SECOND_US
from game_nodes.games.pump_it_up import GAME
from game_nodes.games.pump_it_up.shipped import BY_NAME, SHIPPED
from support.dancing import Dancer, chart_of


def table(tmp_path, notes, duration):
    """Play a row table with a step on every note."""
    steps = [3] * len(notes) + [0, 0]
    rows = (f"{n},{duration},{s},0\n" for n, s in zip([20, 20, *notes], steps, strict=True))
    (tmp_path / "study.csv").write_text("".join(rows) + "20,1,255,255\n")
    dancer = Dancer.among(tmp_path, song="study")
    dancer.step()
    return dancer


def onsets(samples, rate):
    """Give the second of each sound that follows 10 ms of silence."""
    loud = np.flatnonzero(np.abs(samples) > 0.001)
    return loud[np.diff(loud, prepend=-rate) > rate // 100] / rate


def test_all_18_notes_are_within_three_parts_in_ten_thousand(tmp_path):
    rate = 44_100
    samples = render(table(tmp_path, range(18), 4).match.music.sound, rate)
    for semitones in range(18):
        part = samples[round((semitones * 0.4 + 0.05) * rate) :][: rate * 3 // 10]
        spectrum = np.abs(np.fft.rfft(part * np.hanning(len(part)), 2**19))
        heard = spectrum.argmax() * rate / 2**19
        assert heard == pytest.approx(440 * 2 ** ((semitones + 3) / 12), rel=0.0003)


def test_repeated_notes_are_separate_and_do_not_drift_in_three_minutes(tmp_path):
    rate, dancer = 8000, table(tmp_path, [7] * 601, 3)
    music = dancer.match.music
    heard = onsets(render(music.sound, rate), rate)
    assert len(heard) == 601
    assert not music.loop
    dancer.until(lambda: dancer.rules.stage.scroll.visible() == [4, 0, 0], limit=200 * 60)
    last_note_us = music.began_us + heard[-1] * SECOND_US
    assert last_note_us > 180 * SECOND_US
    assert last_note_us == pytest.approx(dancer.match.rules_us, abs=10_000)


def test_a_chart_with_no_melody_beeps_on_each_step():
    dancer = Dancer.on(chart_of("p1_c", "", "p1_ul p2_c"))
    dancer.step()
    assert [note.start for note in dancer.match.music.sound.notes] == [0, 1]


def test_seven_songs_ship_from_easy_to_hard():
    assert [song.level for song in SHIPPED] == [1, 2, 3, 4, 5, 6, 7]
    pace = [len(list(song.chart.steps())) / song.chart.end_us for song in SHIPPED]
    assert pace == sorted(pace)
    assert {f"pump_it_up/{name}" for name in BY_NAME} <= {sound.name for sound in GAME.sounds}


@pytest.mark.parametrize("song", SHIPPED, ids=BY_NAME)
def test_a_shipped_song_is_one_voice_with_every_step_on_a_note(song):
    notes = song.sound.notes
    assert all(a.start + a.length + 0.02 < b.start for a, b in pairwise(notes))
    starts = {round(note.start * SECOND_US) for note in notes}
    assert {time_us for time_us, _, _ in song.chart.steps()} <= starts
    assert song.sound.seconds == pytest.approx(len(song.chart.rows) * song.beat_ms / 1000, abs=0.05)
    assert song.chart.lanes == [0, 1]
    assert not song.chart.too_dense


def test_the_shipped_charts_are_those_of_rules_version_1():
    """Journals do not hold these charts, so a change here needs a new version of the rules."""
    assert GAME.version == 1
    assert [(song.name, song.chart.fingerprint) for song in SHIPPED] == [
        ("twinkle", "2ca3c84f"),
        ("nabiya", "081f5ef7"),
        ("happy_birthday", "77f036fd"),
        ("maggie", "31cc7d73"),
        ("arpeggio_study", "9f24c7b4"),
        ("jingle_bells", "f58a477c"),
        ("overclock", "c189b6f2"),
    ]
