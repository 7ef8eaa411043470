import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio_nodes.synth import KNEE, MAX_VOICES, RATE, Synth, render
from duocade_engine.messages.sounds import MAX_NOTES, MAX_PITCH, MAX_TRACK_SECONDS
from duocade_kit import Note, Sound, pitch, tune
from duocade_kit.sounds import WAVES
from support.hearing import strength

PITCHED = [wave for wave in WAVES if wave != "noise"]


def play(*notes, length=0.0, rate=RATE):
    return render(Sound("test/sound", notes, length), rate)


def test_a_list_of_notes_in_fractions_is_the_same_sound_as_a_tuple_in_floats():
    notes = [Note(Fraction(1, 8), Fraction(1, 4), Fraction(440), 880, decay=Fraction(1, 2))]
    typed, plain = Sound("s", notes), Sound("s", (Note(0.125, 0.25, 440.0, 880.0, decay=0.5),))
    assert {typed} == {plain}
    assert np.array_equal(render(typed), render(plain))


def measured_pitch(samples, rate=RATE):
    rising = np.flatnonzero((samples[:-1] < 0) & (samples[1:] >= 0))[2:-2]
    crossings = rising + samples[rising] / (samples[rising] - samples[rising + 1])
    return (len(crossings) - 1) * rate / (crossings[-1] - crossings[0])


@pytest.mark.parametrize("wave", PITCHED)
@pytest.mark.parametrize("rate", [RATE, 48_000])
def test_all_eighteen_notes_are_in_tune(wave, rate):
    for step in range(18):
        samples = play(Note(0, 0.1, pitch("C5", up=step), wave=wave), rate=rate)
        assert measured_pitch(samples, rate) == pytest.approx(523.2511 * 2 ** (step / 12), rel=3e-4)


def test_the_last_note_of_three_minutes_starts_on_its_sample():
    synth = Synth(Sound("test/song", tune("A4 " * 1801, beat=0.1)))
    before = 180 * RATE - 200
    assert before + np.flatnonzero(synth.span(before, synth.frames))[0] == 180 * RATE + 1


def test_an_hour_long_note_stays_in_tune():
    synth = Synth(Sound("test/drone", (Note(0, 3600, 440),)))
    assert measured_pitch(synth.span(3599 * RATE, 3600 * RATE)) == pytest.approx(440, rel=1e-5)


@pytest.mark.parametrize("wave", WAVES)
def test_a_note_begins_and_ends_without_a_click_even_when_cut_short(wave):
    samples = play(Note(0, 1, 333, wave=wave, volume=1), length=0.0507)
    assert np.abs(samples[:5]).max() < 0.05 > np.abs(samples[-5:]).max()
    assert np.abs(samples).max() > 0.5


def test_repeated_notes_are_heard_apart():
    samples = play(*tune("A4 A4", beat=0.1))
    assert not samples[round(0.091 * RATE) : round(0.1 * RATE)].any()


def test_a_slide_passes_the_middle_semitone_half_way():
    samples = play(Note(0, 1, 400, slide_to=1600, wave="sine"))
    assert measured_pitch(samples[RATE // 2 - 400 : RATE // 2 + 400]) == pytest.approx(800, abs=4)


def test_a_note_rises_through_its_attack_and_then_decays():
    samples = play(Note(0, 1, 2000, wave="sine", volume=0.6, attack=0.2, decay=0.3))
    peaks = [np.abs(samples[round(at * RATE) :][:50]).max() for at in (0.1, 0.2, 0.5)]
    assert peaks == pytest.approx([0.3, 0.6, 0.6 / np.e], abs=0.01)


@pytest.mark.parametrize("wave", PITCHED)
def test_high_notes_have_no_aliases(wave):
    spectrum = np.abs(np.fft.rfft(play(Note(0, 1, 3001, wave=wave)) * np.hanning(RATE)))
    stray = np.abs((np.arange(len(spectrum)) + 1500) % 3001 - 1500) > 50
    assert spectrum[stray].max() < spectrum.max() / 10_000


@pytest.mark.parametrize("middle", [200, 3000])
def test_noise_is_a_band_around_its_pitch(middle):
    power = np.abs(np.fft.rfft(play(Note(0, 1, middle, wave="noise")))) ** 2
    assert power[middle // 2 : middle * 2].sum() > 0.9 * power.sum() > 20 * power.max()


def test_quiet_chords_are_untouched_and_loud_ones_are_limited():
    chord = [Note(0, 0.2, hertz, wave="sine", volume=0.2) for hertz in (400, 500, 600)]
    assert strength(play(*chord), 500) == pytest.approx(0.2, abs=0.001)
    assert KNEE < np.abs(play(*chord * 10)).max() <= 1


def test_notes_past_the_last_voice_are_left_out():
    crowd = [Note(0, 0.2, 400, wave="sine", volume=0.001)] * MAX_VOICES
    late, later = (Note(start, 0.1, 900) for start in (0.1, 0.2))
    assert np.array_equal(play(*crowd, late, later), play(*crowd, later))
    assert play(*crowd, later).max() > 0.4


def test_the_largest_track_streams_in_little_memory():
    notes = (Note(0, MAX_TRACK_SECONDS, 440),) * MAX_NOTES
    tracemalloc.start()
    samples = Synth(Sound("test/largest", notes)).span(1000 * RATE, 1001 * RATE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert samples.any()
    assert peak < 20 * 2**20


def test_a_sound_with_no_notes_is_silence():
    assert len(play()) == 0
    assert play(length=0.5).tolist() == [0] * (RATE // 2)


TIMES = st.floats(0, 0.2)
PITCHES = st.floats(0, MAX_PITCH)
NOTES = st.builds(
    Note, TIMES, TIMES, PITCHES, PITCHES, st.sampled_from(WAVES), st.floats(0, 1), TIMES, TIMES
)


@pytest.mark.filterwarnings("error")
@given(st.lists(NOTES, max_size=12), st.floats(0, 1))
def test_any_notes_stay_in_range_and_their_parts_join_exactly(notes, share):
    sound = Sound("test/any", tuple(notes))
    whole, synth = render(sound), Synth(sound)
    cut = int(share * synth.frames)
    assert whole.dtype == np.float32
    assert (np.abs(whole) <= 1).all()
    assert np.array_equal(whole, np.append(synth.span(0, cut), synth.span(cut, synth.frames)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("field", ["length", "pitch", "slide_to", "attack", "decay"])
def test_the_smallest_number_does_no_harm(field):
    note = Note(0, 0.01, 440, 880, decay=1)._replace(**{field: 5e-324})
    assert np.isfinite(play(note, length=0.01)).all()
