"""A bass and a beat under a melody."""

from duocade_kit import Note, pitch
from game_nodes.games.pump_it_up.sounds import MELODY_VOLUME

# A one-voice output leaves out any note under 0.3 of the loudest, and so plays the melody alone.
# The parts get their weight from two notes at once.
_VOLUME = 0.29 * MELODY_VOLUME
_FIFTH = 7


def accompaniment(bass: str, beat: float, pulse: int) -> tuple[Note, ...]:
    """Play chords such as "C:4 G:2 -:2". `beat` is in seconds, and `pulse` in beats."""
    notes: list[Note] = []
    beats = 0
    for word in bass.replace("|", " ").split():
        root, _, count = word.partition(":")
        for n, at in enumerate(range(beats, beats + int(count), pulse) if root != "-" else ()):
            start, length = at * beat, pulse * beat
            on_root = n % 2 == 0
            notes += _bass(start, length, pitch(f"{root}2", up=0 if on_root else _FIFTH))
            notes += _kick(start) if on_root else _snare(start)
            taps = max(pulse, 2)
            notes += (_hat(start + length * tap / taps) for tap in range(1, taps))
        beats += int(count)
    return tuple(notes)


def _bass(start: float, length: float, hertz: float) -> list[Note]:
    note = Note(start, 0.85 * length, hertz, wave="square", volume=0.6 * _VOLUME, decay=length)
    return [note, note._replace(wave="sine", volume=_VOLUME)]


def _kick(start: float) -> list[Note]:
    return [Note(start, 0.12, 150, slide_to=45, wave="sine", volume=_VOLUME, decay=0.12)] * 2


def _snare(start: float) -> list[Note]:
    rattle = Note(start, 0.12, 2500, wave="noise", volume=_VOLUME, decay=0.06)
    return [rattle, Note(start, 0.08, 220, slide_to=160, wave="sine", volume=_VOLUME, decay=0.05)]


def _hat(start: float) -> Note:
    return Note(start, 0.04, 8000, wave="noise", volume=0.7 * _VOLUME, decay=0.02)
