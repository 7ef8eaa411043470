"""The speaker without ROS, judged by the samples that reach the sound driver."""

import fcntl
import os
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from audio_nodes.speaker import channel, clips, library, player
from audio_nodes.speaker.device import NoDevice
from audio_nodes.speaker.player import Player
from audio_nodes.synth import RATE, render
from duocade_engine.match.game_sounds import allow_track_file
from duocade_engine.messages.cabinet import CabinetSettings
from duocade_engine.messages.sounds import Track
from duocade_kit import Note, Sound
from support.hearing import Ear, beep, largest_step, save_wav
from support.processes import wait_until

SWEEP = Sound("test/sweep", (Note(0, 1.3, 300, slide_to=3000, wave="sine"),))
PIPE_BYTES = 8192  # 2,048 frames, which is well under the shortest block


class Speaker(Ear):
    """Its clock stands still, so that a track's position is exact."""

    def open(self, volume=1.0, **more):
        self.warnings = []
        warn = self.warnings.append
        self.player = Player(volume=volume, buffer=512, warn=warn, now_us=lambda: 0, **more)

    def __call__(self, **messages):
        for method, value in messages.items():
            self.player.tell(getattr(self.player.mixer, method), value)

    def finish(self):
        wait_until(lambda: self.samples().any() and self.quiet())
        return self.sounded()


class PacedSpeaker(Speaker):
    """Its card is a pipe that is emptied after each feed, so a busy machine leaves no gap."""

    def __init__(self, path):
        super().__init__(path)
        self.pipe = path.with_suffix(".pipe")
        os.mkfifo(self.pipe)

    def open(self, volume=1.0):
        self._reader = os.fdopen(os.open(self.pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", 0)
        if sys.platform == "linux":
            fcntl.fcntl(self._reader, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        super().open(volume)
        feed = self.player.mixer.feed

        def feed_and_play():
            feed()
            if not self._reader.closed:
                with self.path.open("ab") as file:
                    file.write(self._reader.read(PIPE_BYTES) or b"")

        self.player.mixer.feed = feed_and_play

    def close(self):
        with self.player._working:
            self._reader.close()  # or SDL would wait to write for ever
        self.player.close()


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    speaker = PacedSpeaker(tmp_path / "out.raw")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(speaker.pipe))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")
    monkeypatch.setattr(player, "FEED_SECONDS", 0.005)
    monkeypatch.setattr(channel, "time", SimpleNamespace(perf_counter=lambda: 0))
    speaker.open()
    yield speaker
    speaker.close()


@pytest.fixture
def card(tmp_path, monkeypatch):
    """A speaker that is not yet open, on a card that keeps real time and that `plug` swaps."""
    speaker, link = Speaker(tmp_path / "out.raw"), tmp_path / "card"

    def plug(target):
        (new := tmp_path / "new card").symlink_to(target)
        new.replace(link)  # in one step, since SDL makes a file where it finds none

    speaker.plug = plug
    plug(speaker.path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(link))
    monkeypatch.setattr(player, "CHECK_SECONDS", 0.05)
    yield speaker
    speaker.player.close()


def assert_plays(heard, expected):
    """Compare all but the fade at a join, lining the two up by their ends."""
    expected = np.trim_zeros(np.trunc(expected * 32767)) / 32767
    assert len(heard) == pytest.approx(len(expected), abs=4)
    assert np.abs(heard[200 - len(expected) :] - expected[200:]).max() < 1e-3


def test_an_effect_of_several_blocks_comes_out_whole(speaker):
    speaker(effect=SWEEP)
    assert_plays(speaker.finish(), render(SWEEP))


def test_the_volume_scales_everything(speaker):
    speaker.close()
    speaker.open(volume=0.5)
    speaker(effect=beep(500))
    assert speaker.finish().max() == pytest.approx(0.15, abs=0.005)


def test_the_cabinets_volume_is_a_share_of_the_speakers_and_changes_what_is_playing(speaker):
    speaker(track=Track(beep(500, 30)))
    wait_until(lambda: speaker.heard(500))
    speaker(volume=0.5, settings=CabinetSettings(volume=50))
    wait_until(lambda: speaker.samples()[-2000:].max() == pytest.approx(0.075, abs=0.003))


def test_no_interruption_clicks(card):
    """A sine of 100 Hz moves by 0.0043 a sample at most, and a cut in it by up to 0.3."""
    card.open()
    hum, track = beep(100, 9), Track(beep(100, 9), position=0.0025)
    pause, jump = {"track": replace(track, paused=True)}, {"track": replace(track, position=0.5025)}
    cuts = [{"tone": hum}] * 8 + [{"track": track}, pause, jump, {"track": track}] * 2
    for cut in [*cuts, {"mute": True}]:
        card(**cut)
        heard = len(card.samples())
        wait_until(lambda heard=heard: len(card.samples()) > heard + 3000)
    wait_until(card.quiet)
    assert card.samples().max() > 0.29
    assert largest_step(card.samples()) < 0.03


def test_a_paused_effect_goes_on_from_where_it_faded(card):
    card.open()
    card(effect=beep(500, 0.4))
    wait_until(lambda: card.samples().any())
    card(track=Track(paused=True))
    wait_until(card.quiet)
    card(track=Track())
    wait_until(lambda: np.count_nonzero(card.samples()) > 0.39 * RATE and card.quiet())
    assert np.count_nonzero(card.samples()) < 0.42 * RATE


def test_a_first_play_starts_in_the_callers_thread_with_little_synthesised(speaker, monkeypatch):
    chord = Sound("test/chord", tuple(Note(0, 2, 100 * n, volume=0.02) for n in range(1, 31)))
    given, done = [], []
    with monkeypatch.context() as idle:
        idle.setattr(player, "FEED_SECONDS", 60)
        for count in (1, 2):  # the first may overtake the thread's own warm-up
            speaker.player.tell(done.append, count)
            wait_until(lambda count=count: count in done and not speaker.player._working.locked())
        speaker.player.offer(lambda sound, clip=None: given.append(clip), chord)
    clip = given[0].result()
    assert not clip.is_ready()
    speaker(effect=chord)
    wait_until(clip.is_ready)


def test_a_device_that_comes_late_is_taken_up_with_the_music_and_the_volume(card, tmp_path):
    reports = []
    card.plug(tmp_path / "no" / "such")
    card.open(report=reports.append)
    card(track=Track(beep(900, 30)), effect=beep(500, 30), volume=0.5)
    wait_until(lambda: card.player._calls.empty())
    card.plug(card.path)
    wait_until(lambda: card.heard(900) and reports[1:])
    assert "no sound device" in reports[0] and reports[1:] == [""]
    assert card.samples().max() == pytest.approx(0.15, abs=0.005)


def test_a_device_that_goes_is_reported_and_taken_up_again(card, tmp_path):
    reports, pipe = [], tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    card.plug(pipe)
    card.open(report=reports.append)
    card.plug(card.path)
    os.close(reader)  # SDL's next write fails, as it does to a card that was pulled out
    card(track=Track(beep(900, 30)))
    wait_until(lambda: card.heard(900) and reports[1:])
    assert "has gone" in reports[0] and reports[1:] == [""]


def test_a_fault_on_its_thread_is_reported_and_sound_comes_back(card):
    card.open()
    card(track=Track(beep(900, 30)))
    card.player.tell(lambda _: 1 / 0, None)
    wait_until(lambda: card.warnings)
    card(track=Track(beep(700, 30)))
    wait_until(lambda: card.heard(700))
    assert "ZeroDivisionError" in card.warnings[0]


def test_a_device_is_chosen_by_part_of_its_name(card):
    with pytest.raises(
        NoDevice, match="no sound device has 'USB' in its name; the devices are: 'System audio"
    ):
        card.open(device="USB")
    card.open(device="audio OUTPUT")
    assert card.player.mixer.audible


def test_effects_overlap_each_other_the_tone_and_the_music(speaker):
    speaker(effect=beep(500, 20), tone=beep(700, 20), track=Track(beep(900, 20)))
    speaker(effect=beep(1100, 20))
    wait_until(lambda: speaker.heard(500, 700, 900, 1100))


def test_a_tone_cuts_off_the_last(speaker):
    speaker(tone=beep(500, 30))
    wait_until(lambda: speaker.heard(500))
    speaker(tone=beep(900, 0.2))
    wait_until(lambda: speaker.heard(900) and speaker.quiet())
    assert_plays(speaker.sounded()[-8000:], render(beep(900, 0.2))[-8002:])


def test_one_effect_too_many_takes_the_place_of_the_oldest(speaker):
    speaker(effect=beep(500, 30))
    for _ in range(15):
        speaker(effect=Sound("test/rest", length=30))
    wait_until(lambda: speaker.heard(500))
    speaker(effect=beep(900))
    wait_until(lambda: speaker.heard(900) and speaker.quiet())
    assert len(speaker.sounded()) < 20 * RATE


def test_music_is_joined_where_it_stands_by_now(speaker):
    speaker(track=Track(SWEEP, position=0.25, stamp_us=-500_000))
    assert_plays(speaker.finish(), render(SWEEP)[round(0.75 * RATE) :])


def test_a_negative_position_is_a_lead_in(speaker):
    speaker(track=Track(beep(500), position=-0.7))
    assert_plays(speaker.finish(), render(beep(500)))
    assert np.flatnonzero(speaker.samples())[0] >= 0.7 * RATE


def test_a_loop_repeats_without_a_gap(speaker):
    sound = replace(beep(500, 0.2), length=0.3)
    speaker(track=Track(sound, position=300.0, loop=True))
    wait_until(lambda: len(speaker.sounded()) > 1.3 * RATE)
    once = round(0.3 * RATE)
    heard = speaker.sounded()[200:]
    assert np.array_equal(heard[: 3 * once], heard[once : 4 * once])


def test_a_slightly_different_position_does_not_disturb_the_music(speaker):
    speaker(track=Track(SWEEP))
    wait_until(lambda: speaker.samples().any())
    speaker(track=Track(SWEEP, position=1.02, stamp_us=1_000_000))
    assert_plays(speaker.finish(), render(SWEEP))


def test_music_that_is_really_off_is_joined_again(speaker):
    speaker(track=Track(beep(500)))
    speaker.finish()
    speaker.forget()
    speaker(track=Track(beep(500), position=0.03))
    assert_plays(speaker.finish(), render(beep(500))[round(0.03 * RATE) :])


def test_a_pause_holds_everything_and_then_resumes_it(speaker):
    track = Track(beep(900, 30))
    speaker(effect=beep(500, 30), tone=beep(700, 30), track=track)
    wait_until(lambda: speaker.heard(500, 700, 900))
    speaker(track=replace(track, paused=True), effect=beep(1100, 30))
    wait_until(speaker.quiet)
    speaker.forget()
    speaker(track=track)
    wait_until(lambda: speaker.heard(500, 700, 900, 1100))


def test_mute_silences_all_and_only_the_music_comes_back(speaker):
    speaker(effect=beep(500, 30), tone=beep(700, 30), track=Track(beep(900, 30)))
    wait_until(lambda: speaker.heard(500, 700, 900))
    speaker(mute=True, effect=beep(1100, 30), tone=beep(1300, 30))
    wait_until(speaker.quiet)
    speaker.forget()
    speaker(mute=False)
    wait_until(lambda: speaker.heard(900))
    assert not any(speaker.heard(pitch) for pitch in (500, 700, 1100, 1300))


@pytest.mark.parametrize("position", [1e308, -1e308, 2.0])
def test_music_far_from_its_time_is_silent_and_does_no_harm(speaker, position):
    speaker(track=Track(SWEEP, position=position), tone=Sound("test/nothing"), effect=beep(500))
    assert_plays(speaker.finish(), render(beep(500)))


def test_a_recording_plays_in_place_of_the_notes_from_the_right_place(speaker, tmp_path):
    save_wav(tmp_path / "song.wav", SWEEP)
    allow_track_file(str(tmp_path / "song.wav"))
    speaker(track=Track(beep(500, 5), position=1.0, file=str(tmp_path / "song.wav")))
    assert_plays(speaker.finish(), render(SWEEP)[RATE:])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("words"), "as WAV, FLAC, Ogg or MP3"),
        (lambda path: save_wav(path, Sound("test/nothing")), "holds no sound"),
        (lambda path: (save_wav(path, SWEEP), os.truncate(path, 45)), "holds no sound"),
        (lambda path: save_wav(path, beep(500, 1e-5), rate=192_000), "holds no sound"),
        (os.mkfifo, "not a file"),
        (lambda path: (path.touch(), os.truncate(path, 2**27)), f"{clips.MAX_FILE_MIB} MiB"),
    ],
)
def test_a_recording_that_cannot_be_read_gives_way_to_the_notes(speaker, tmp_path, make, cause):
    make(tmp_path / "song.ogg")
    allow_track_file(str(tmp_path / "song.ogg"))
    speaker(track=Track(beep(500), file=str(tmp_path / "song.ogg")))
    assert_plays(speaker.finish(), render(beep(500)))
    [warning] = speaker.warnings
    assert "song.ogg" in warning
    assert cause in warning


@pytest.mark.parametrize("way", ["{outside}", "{songs}/../../..", "{songs}_not/../../.."])
def test_a_track_cannot_name_a_file_outside_the_library_or_learn_if_it_is_there(
    speaker, data_home, tmp_path, way
):
    for name in ("songs", "songs_not"):
        (data_home / name).mkdir(parents=True)
    folder = way.format(outside=tmp_path, songs=data_home / "songs")
    save_wav(tmp_path / "private.wav", SWEEP)
    assert tmp_path.samefile(folder)
    speaker(track=Track(beep(500), file=f"{folder}/private.wav"))
    assert_plays(speaker.finish(), render(beep(500)))
    speaker(track=Track(beep(500), file=f"{folder}/absent.wav"))
    wait_until(lambda: len(speaker.warnings) == 2)
    assert speaker.warnings[0] == speaker.warnings[1]


@pytest.mark.parametrize("folder", ["songs", "sounds"])
def test_any_node_may_name_a_file_in_the_library(speaker, data_home, folder):
    (data_home / folder).mkdir(parents=True)
    save_wav(data_home / folder / "song.wav", SWEEP)
    speaker(track=Track(beep(500, 5), position=1.0, file=str(data_home / folder / "song.wav")))
    assert_plays(speaker.finish(), render(SWEEP)[RATE:])


def test_a_song_in_a_pack_plays_from_the_archive(speaker, data_home, tmp_path):
    save_wav(tmp_path / "pack" / "Song" / "song.wav", SWEEP)
    archive = shutil.make_archive(data_home / "songs" / "pack", "zip", tmp_path / "pack")
    speaker(track=Track(beep(500, 5), position=1.0, file=f"{archive}/Song/song.wav"))
    assert_plays(speaker.finish(), render(SWEEP)[RATE:])


def test_a_broken_replacement_warns_once_and_plays_when_it_is_mended(speaker, data_home):
    path = data_home / "sounds" / "test" / "beep.WAV"
    path.parent.mkdir(parents=True)
    path.touch()
    for _ in range(2):
        speaker.forget()
        speaker(effect=beep(500))
        assert_plays(speaker.finish(), render(beep(500)))
    assert len(speaker.warnings) == 1

    save_wav(path, beep(900, 0.2), rate=8000)
    speaker.forget()
    speaker(effect=beep(500))
    assert len(speaker.finish()) == pytest.approx(0.2 * RATE, abs=100)
    assert speaker.heard(900)


@pytest.mark.parametrize(("limit", "value"), [("MAX_CLIPS", 3), ("MAX_BYTES", 40_000)])
def test_the_library_keeps_only_what_was_used_last(monkeypatch, limit, value):
    monkeypatch.setattr(library, limit, value)
    kept = library.Library(warn=pytest.fail, ready=pytest.fail)
    often, once = kept.clip(beep(100)), kept.clip(beep(200))
    assert often.done()
    for pitch in range(300, 310):
        assert kept.clip(beep(100)) is often
        kept.clip(beep(pitch))
    assert kept.clip(beep(200)) is not once


def test_no_device_is_an_error_of_its_own_and_prints_nothing(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    with pytest.raises(NoDevice, match="none-such"):
        Player(volume=1, buffer=512, warn=pytest.fail)
    assert capfd.readouterr() == ("", "")
