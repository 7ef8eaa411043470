"""The driver against the emulated module, on a simulated clock."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio_nodes.mp3.driver import CLOCK, Clock, loudness, open_mp3
from audio_nodes.mp3.emulator import EmulatedCard, EmulatedMp3
from audio_nodes.mp3.manifest import Manifest, manifest_path
from audio_nodes.mp3.scheduler import Cue, Request
from duocade_bus import worker
from duocade_engine.messages.sounds import Track
from duocade_kit import SECOND_US, BadInput, Sound
from duocade_kit.parameters import settings
from duocade_parts.pty import Pty
from support.processes import wait_until

SECONDS = {"music": 10, "song": 8, "shot": 0.15, "burst": 0.1, "win": 2}
SOUNDS = {name: Sound(name, length=seconds) for name, seconds in SECONDS.items()}


def full_card():
    card = EmulatedCard()
    for name, sound in SOUNDS.items():
        card.put(sound, is_effect=name not in ("music", "song"))
    return card


class Bench(Clock):
    def __init__(self):
        self.us, self.card, self.request = 5 * SECOND_US, full_card(), Request(21)
        self.started, self.warnings = [], set()
        self.module = EmulatedMp3(self.card, self.now_us, self._heard)

    def now_us(self):
        return self.us

    def wait_until(self, when_us):
        self.us = max(self.us, when_us)

    def open(self, manifest=None, **values):
        self.driver = open_mp3(
            settings(values),
            self.warnings.add,
            port=self.module,
            manifest=manifest or self.card.manifest,
            clock=self,
        )
        return self.run(0.1)

    def run(self, seconds):
        end_us = self.us + round(seconds * SECOND_US)
        while self.us < end_us:
            self.us = min(
                self.us + max(round(self.driver.serve(self.request) * SECOND_US), 1), end_us
            )
        return self

    def track(self, name, position=0.0, **state):
        sound = SOUNDS.get(name, Sound(name)) if name else None
        track = Track(sound, position, self.us, loop=name == "music", **state)
        self.request = replace(self.request, track=track)
        return self

    def cue(self, *names):
        for name in names:
            self.request = self.request.with_cue(Cue(name, self.us))
        return self

    @property
    def playing(self):
        return self.module.file and self.module.file.entry.name

    def _heard(self, file, track):
        if file and not track.position:
            self.started.append(file.entry.name)


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.parametrize("addressing", ["folder", "index"])
def test_music_loops_and_a_repeated_end_does_not_cut_it_short(bench, addressing):
    bench.open(addressing=addressing).track("music").run(25)
    assert bench.started == ["music"] * 3
    assert bench.module.track.position_at(bench.us) == pytest.approx(5, abs=0.1)


def test_music_starts_again_after_an_effect(bench):
    bench.open().track("music").run(3).cue("shot").run(0.3)
    assert bench.started == ["music", "shot", "music"]


def test_an_effect_gives_way_only_to_one_that_would_outlast_it(bench):
    bench.open().cue("shot").run(0.06).cue("win").run(0.5).cue("burst").run(3)
    assert bench.started == ["shot", "win"]


def test_an_effect_that_can_start_soon_waits_its_turn(bench):
    bench.open().cue("shot").run(0.01).cue("burst").run(1)
    assert bench.started == ["shot", "burst"]


def test_of_effects_that_come_together_the_longest_is_played(bench):
    bench.open().cue("burst", "win", "shot").run(3)
    assert bench.started == ["win"]


def test_a_song_waits_for_its_lead_in_and_is_never_interrupted(bench):
    assert not bench.open().track("song", -1).run(0.99).started
    bench.run(2).cue("win").run(10)
    assert bench.started == ["song"]


def test_a_song_that_is_under_way_stays_silent_rather_than_out_of_step(bench):
    bench.open().track("song").run(1).track("song", 5).run(1)
    assert (bench.started, bench.playing) == (["song"], None)


def test_looping_music_is_joined_late_and_begins_again_only_with_a_new_match(bench):
    bench.open().track("music", 4).run(1).track("music", 7).run(1)
    assert bench.started == ["music"]
    bench.track("music").run(1)
    assert bench.started == ["music"] * 2


@pytest.mark.parametrize("name", ["music", "song"])
def test_a_pause_keeps_the_place(bench, name):
    bench.open().track(name).run(3).track(name, 3, paused=True).cue("win").run(30)
    assert bench.module.track.paused
    bench.track(name, 3).run(1)
    assert bench.started == [name]
    assert bench.module.track.position_at(bench.us) == pytest.approx(4, abs=0.1)


def test_a_pause_silences_an_effect(bench):
    assert not bench.open().cue("win").run(0.5).track("", paused=True).run(0.1).playing


def test_the_module_is_silent_at_exit_and_when_it_is_found_playing(bench):
    bench.open().track("music").run(1).driver.close()
    assert not bench.playing
    assert bench.open().playing == "music"
    assert not bench.track("").open().playing


def test_the_volume_is_set_before_anything_plays(bench):
    assert bench.open().module.volume == 21
    assert [loudness(settings({"volume": each})) for each in (0, 1, 70, 100)] == [0, 1, 21, 30]


@given(st.lists(st.tuples(st.sampled_from([*SOUNDS, ""]), st.booleans(), st.integers(0, 60))))
def test_no_flood_of_sounds_hurries_the_module(script):
    bench = Bench().open()
    for name, paused, ms in script:
        if name in ("shot", "burst", "win"):
            bench.cue(name).run(ms / 1000)
        else:
            bench.track(name, paused=paused).run(ms / 1000)
    assert bench.track("music").run(3).playing == "music"
    bench.driver.close()
    assert bench.module.hurried == 0


def test_a_card_stored_out_of_order_still_plays_the_right_file_by_its_name(bench):
    bench.card.files.reverse()
    assert bench.open().cue("shot", "burst").run(0.1).track("music").run(1).playing == "music"


def test_a_board_that_fails_folder_play_is_told_of_index_mode_which_works(bench):
    bench.module.plays_folders = False
    assert not bench.open().track("music").run(1).playing
    assert bench.warnings == {
        "the module cannot find 01/001.wav, music; if the card is right, set addressing: index"
    }
    assert bench.open(addressing="index").playing == "music"


def test_a_sound_that_the_card_lacks_is_named_and_leaves_the_music_alone(bench):
    bench.open().track("music").run(1).cue("snake/eat").run(1)
    assert bench.started == ["music"]
    assert [text.split(";")[0] for text in bench.warnings] == ["snake/eat is not on the MP3 card"]


def test_a_card_that_differs_from_the_manifest_is_noticed_by_its_count(bench):
    other = Manifest()
    other.add("music", 10)
    with pytest.raises(BadInput, match="card has 5 sound files, but the manifest lists 1"):
        bench.open(other)


@pytest.mark.parametrize(
    ("fault", "in_play", "at_start"),
    [
        (lambda module: module.eject(), "card has been taken out", "cannot read a card"),
        (lambda module: setattr(module, "powered", False), "stopped answering", "TX and RX"),
    ],
)
def test_a_fault_is_named_in_play_and_at_the_start(bench, fault, in_play, at_start):
    fault(bench.open().track("music").run(1).module)
    with pytest.raises(OSError, match=in_play):
        bench.run(5)
    with pytest.raises(BadInput, match=at_start):
        bench.open()


def test_a_module_that_is_still_waking_is_waited_for(bench):
    bench.module.powered, awake_us = False, bench.us + 1_500_000

    def wait_until(when_us):
        bench.us = max(bench.us, when_us)
        if bench.us >= awake_us and not bench.module.powered:
            bench.module.restart()

    bench.wait_until = wait_until
    assert bench.track("music").open().playing == "music"


def test_no_manifest_says_how_to_make_one():
    with pytest.raises(BadInput, match=r"card\.json: No such file.*duocade card DIR"):
        open_mp3(settings({"port": "/nowhere"}), print)


def test_a_missing_port_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"mp3: there is no .*ttyGone; plug it in"):
        open_mp3(settings({"port": str(tmp_path / "ttyGone")}), print, manifest=Manifest())


def test_over_a_serial_port_the_music_comes_back_after_the_module_restarts(monkeypatch):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    card, line, health = full_card(), Pty(), []
    module = EmulatedMp3(card, CLOCK.now_us, lambda file, track: None)
    manifest_path().parent.mkdir(parents=True)
    manifest_path().write_text(card.manifest.as_json())
    done, brownout = threading.Event(), threading.Event()

    def wire():
        while not done.wait(0.002):
            if brownout.is_set():
                brownout.clear()
                module.restart()
            module.write(line.read())
            line.write(module.read(4096))

    carrier = threading.Thread(target=wire, daemon=True)
    carrier.start()
    monitor = SimpleNamespace(working=lambda: health.append("working"), failed=health.append)
    request = Request(12, Track(SOUNDS["music"], stamp_us=CLOCK.now_us(), loop=True))
    player = worker.Worker(lambda: open_mp3(settings({"port": line.path}), print), request, monitor)
    try:
        wait_until(lambda: module.file)
        assert line.baud == 9600
        brownout.set()
        wait_until(lambda: "working" in health and module.file)
        assert "restarted" in str(health[0])
        assert module.volume == 12
        player.close()
        wait_until(lambda: not module.file)
    finally:
        player.close()
        done.set()
        carrier.join()
        line.close()
