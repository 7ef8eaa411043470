import pytest

from audio_nodes.tone import parameters
from audio_nodes.tone.driver import open_tone
from audio_nodes.tone.emulator import EmulatedSounder
from audio_nodes.tone.melody import HIGHEST, LOWEST, Melody
from audio_nodes.tone.protocol import Programme, takes_effect, takes_music
from duocade_engine.messages.sounds import Track
from duocade_kit import Note, Sound
from duocade_parts.emulated.observed import Observed
from game_nodes.games import bow_and_arrow, colors, colour_snap, pump_it_up, space_invaders
from support.parts import configured
from support.processes import wait_until

SONG = Sound("song", (Note(0, 0.5, 100), Note(1, 0.5, 200), Note(1.5, 0.5, 3000)), length=2.5)


class Bench:
    def __init__(self):
        self.now_us, self.told = 0, []
        self.sounder = EmulatedSounder(self.told.append)

    def open(self):
        tone = open_tone(configured(parameters), self.sounder.board, lambda: self.now_us)
        return Observed(tone, self.sounder.listen)

    def play(self, programme, seconds):
        """Give each change on the pin, as (seconds, hertz), served only when it asks to be."""
        tone, heard = self.open(), []
        while self.now_us < seconds * 1e6:
            rest = tone.serve(programme)
            if not heard or heard[-1][1] != self.sounder.hertz:
                heard.append((round(self.now_us / 1e6, 2), self.sounder.hertz))
            self.now_us += round(rest * 1e6)
        return heard


def test_a_melody_is_played_in_time_at_pitches_that_a_tonal_buzzer_would_get_wrong():
    heard = Bench().play(Programme(Track(SONG)), 9)
    assert heard == [(0, 100), (0.5, 0), (1, 200), (1.5, 3000), (2, 0)]


def test_a_track_is_joined_at_its_position_and_loops():
    heard = Bench().play(Programme(Track(SONG, position=26.75, loop=True)), 1)
    assert heard == [(0, 3000), (0.25, 0), (0.75, 100)]


def test_a_lead_in_and_a_pause_are_silent():
    assert Bench().play(Programme(Track(SONG, position=-2, loop=True)), 2.1) == [(0, 0), (2, 100)]
    assert Bench().play(Programme(Track(SONG, paused=True)), 3) == [(0, 0)]


def test_the_music_comes_back_in_time_after_a_cue():
    programme = Programme(Track(SONG), Sound("beep", (Note(0, 1.2, 880),)))
    assert Bench().play(programme, 1.6) == [(0, 880), (1.2, 200), (1.5, 3000)]


def test_of_several_voices_the_loudest_pitch_is_kept():
    notes = (
        Note(0, 3, 110, volume=0.3),
        Note(1, 1, 440, volume=0.5),
        Note(0, 3, 5000, wave="noise", volume=0.9),
        Note(0, 4, 660, volume=0.05),
    )
    assert Bench().play(Programme(cue=Sound("band", notes)), 5) == [
        *((0, 110), (1, 440), (2, 110), (3, 0))
    ]


def test_a_slide_is_even_in_semitones():
    assert Melody(Sound("", (Note(0, 1, 200, 800),))).at(0.5)[0] == pytest.approx(400)


@pytest.mark.parametrize("game", [bow_and_arrow, space_invaders, pump_it_up, colour_snap, colors])
def test_every_shipped_sound_can_be_heard_within_the_pins_range(game):
    for sound in game.GAME.sounds:
        melody = Melody(sound)
        pitches = {melody.at(melody.end * step / 97)[0] for step in range(97)} - {0}
        assert LOWEST <= min(pitches) <= max(pitches) <= HIGHEST, sound.name


@pytest.mark.parametrize(
    ("parts", "taken"),
    [
        (["tone"], (True, True, True)),
        (["tone", "mp3"], (False, True, False)),
        (["tone", "speaker"], (False, False, False)),
    ],
)
def test_it_takes_only_what_no_better_part_plays(parts, taken):
    short, long = (Sound("", (Note(0, seconds, 440),)) for seconds in (1, 1.01))
    assert (takes_music(parts), takes_effect(parts, short), takes_effect(parts, long)) == taken


def test_it_comes_back_after_a_failure_and_is_silent_at_exit(working):
    bench = Bench()
    worker, log = working(bench.open, Programme())
    bench.sounder.board.broken = True
    worker.want(Programme(Track(SONG)))
    wait_until(lambda: log)
    bench.sounder.board.broken = False
    wait_until(lambda: log[-1] == "working")
    worker.close()
    assert [[note.pitch for note in sound.notes] for sound in bench.told][-2:] == [[100], []]


def test_in_silence_a_wave_that_is_never_high_keeps_lgpios_thread_awake():
    bench = Bench()
    bench.open().serve(Programme())
    assert (bench.sounder.board.outputs, bench.sounder.board.hertz) == ({18: 0}, {18: 1000})
