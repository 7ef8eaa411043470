"""The music, a jig in G, and the effects."""

from duocade_kit import Note, Sound, tune

_QUAVER = 0.18
_BAR = 6 * _QUAVER

_OPENING = "D5:2 G5 B5:2 A5 | G5 A5 B5 D5:3 | E5:2 G5 C6:2 B5 | B5 A5 G5 D5:3 |"
_QUESTION = "E5:2 G5 B5:2 G5 | A5 B5 C6 E5:2 G5 | F#5:2 A5 D6:2 C6 | A5:5 - |"
_ANSWER = "E5 G5 B5 E6:2 D6 | C6:2 G5 E5 G5 C6 | A5:2 D5 F#5 G5 A5 | G5:5 - |"
_BRIDGE = """
    B5:3 G5:2 E5 | F#5:2 B5 D6:3 | C6:3 G5:2 E5 | D5:2 G5 B5:3 |
    C6 B5 A5 E5:2 A5 | B5 A5 G5 E5:2 G5 | E5 G5 C6 E6:2 C6 | D6:2 A5 F#5:2 - |
"""
_MELODY = _OPENING + _QUESTION + _OPENING + _ANSWER + _BRIDGE + _OPENING + _ANSWER
_HARMONY = "G G C G Em Am D D  G G C G Em C D G  Em Bm C G Am Em C D  G G C G Em C D G"

# A bar of each chord: for the harp, and for the bass.
_CHORDS = {
    "G": ("G3 D4 G4 B4 G4 D4", "G2:3 D3:3"),
    "Am": ("A3 E4 A4 C5 A4 E4", "A2:3 E3:3"),
    "Bm": ("B3 D4 F#4 B4 F#4 D4", "B2:3 F#2:3"),
    "C": ("C4 E4 G4 C5 G4 E4", "C3:3 G2:3"),
    "D": ("A3 D4 F#4 A4 F#4 D4", "D3:3 A2:3"),
    "Em": ("B3 E4 G4 B4 G4 E4", "E3:3 B2:3"),
}


def _jig() -> Sound:
    bars = [_CHORDS[chord] for chord in _HARMONY.split()]
    harp, bass = (" ".join(voice) for voice in zip(*bars, strict=True))
    tambourine = tuple(
        Note(bar * _BAR + quaver * _QUAVER, 0.08, 7000, wave="noise", volume=volume, decay=0.025)
        for bar in range(len(bars))
        for quaver, volume in ((0, 0.03), (3, 0.05), (5, 0.02))
    )
    notes = (
        tune(_MELODY, beat=_QUAVER, wave="triangle", volume=0.17, decay=0.9)
        + tune(harp, beat=_QUAVER, wave="square", volume=0.03, decay=0.12)
        + tune(bass, beat=_QUAVER, wave="triangle", volume=0.15, decay=0.5, hold=0.8)
        + tambourine
    )
    return Sound("bow_and_arrow/music", notes, length=len(bars) * _BAR)


def _burst(name: str, pitch: float) -> Sound:
    pop = Note(0, 0.07, 1800, wave="noise", volume=0.24, decay=0.02)
    ring = Note(0, 0.09, pitch, pitch * 15 / 7, "sine", 0.21, decay=0.04)
    return Sound(f"bow_and_arrow/{name}", (pop, ring))


MUSIC = _jig()
SHOT = Sound(
    "bow_and_arrow/shot",
    (
        Note(0, 0.12, 330, 150, "saw", 0.17, decay=0.05),
        Note(0.01, 0.14, 2500, 6000, "noise", 0.08, attack=0.03, decay=0.06),
    ),
)
BURST = _burst("burst", 700)
# Each further balloon that one arrow bursts rings higher.
BURSTS = (BURST, _burst("burst_2", 880), _burst("burst_3", 1050), _burst("burst_4", 1400))
GIFT = Sound("bow_and_arrow/gift", tune("D6 G6 B6 D7:2", beat=0.05, volume=0.14, decay=0.12))
SET_BACK = Sound(
    "bow_and_arrow/set_back", tune("D4 C#4:2", beat=0.11, wave="saw", volume=0.17, decay=0.25)
)
BONUS = Sound(
    "bow_and_arrow/bonus",
    # A pair of notes for each line of the card, as it appears.
    tune("-:5 G5 D6 -:3 B5 G6 -:3 D6 B6:3", beat=0.08, volume=0.14, decay=0.15),
)
LOST_LIFE = Sound(
    "bow_and_arrow/lost_life",
    (
        Note(0, 0.2, 300, wave="noise", volume=0.17, decay=0.07),
        Note(0, 0.4, 392, 98, "square", 0.14, decay=0.25),
    ),
)
NEW_LEVEL = Sound(
    "bow_and_arrow/new_level", tune("G5 B5 D6 G6:3", beat=0.08, volume=0.14, decay=0.25)
)
WIN = Sound(
    "bow_and_arrow/win",
    tune("D5 G5 B5 D6:2 B5 C6 D6 E6 G6:6", beat=0.12, volume=0.14, decay=0.6)
    + tune("G4:3 B4:3 C5:3 B4:6", beat=0.12, wave="triangle", volume=0.17),
)
LOSS = Sound(
    "bow_and_arrow/loss",
    # It waits for the sound of the last life to end.
    tune("B4 A4 G4 F#4 E4:4", beat=0.2, start=0.4, volume=0.14, decay=0.5)
    + tune("G3:2 B2:2 E3:4", beat=0.2, start=0.4, wave="triangle", volume=0.17),
)

ALL = (MUSIC, SHOT, BURST, LOST_LIFE, NEW_LEVEL, WIN, LOSS, *BURSTS[1:], GIFT, SET_BACK, BONUS)
