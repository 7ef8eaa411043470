"""Five tones for one voice, a sine that dies away, and what options add to them."""

from duocade_kit import Note, Sound, tune


def _glide(name: str, length: float, pitch: float, slide_to: float, volume: float) -> Sound:
    note = Note(0, length, pitch, slide_to, "sine", volume, decay=length / 2)
    return Sound(f"space_invaders/{name}", (note,))


def _phrase(name: str, score: str, beat: float, decay: float) -> Sound:
    notes = tune(score, beat=beat, wave="sine", volume=0.33, decay=decay)
    return Sound(f"space_invaders/{name}", notes)


CANNON_FIRE = _glide("cannon_fire", 0.12, 1760, 660, 0.25)
INVADER_FIRE = _glide("invader_fire", 0.1, 294, 440, 0.22)
KILL = _phrase("kill", "E5 B5 E6:2", beat=0.035, decay=0.05)
LOST_LIFE = _phrase("lost_life", "Bb4 E4 G4 C#4 E4 Bb3:3", beat=0.03, decay=0.08)
GAME_OVER = _phrase("game_over", "E5 C5 A4 F5:2 D5 B4 G#4 A4:4", beat=0.16, decay=0.3)
TONES = (CANNON_FIRE, INVADER_FIRE, KILL, LOST_LIFE, GAME_OVER)

MARCH = tuple(
    Sound(f"space_invaders/march_{step}", tune(note, beat=0.12, volume=0.14, decay=0.07))
    for step, note in enumerate(("A2", "E3", "C3", "G#2"), 1)
)
SAUCER = Sound(
    "space_invaders/saucer",
    (Note(0, 0.11, 620, 990, "triangle", 0.08), Note(0.11, 0.11, 990, 620, "triangle", 0.08)),
)
SAUCER_HIT = _phrase("saucer_hit", "E6 B5 D6 A5 C6 G5 B5 E5:3", beat=0.04, decay=0.1)
EXTRA_LIFE = _phrase("extra_life", "A5 C#6 E6 A6 E6 A6:3", beat=0.07, decay=0.15)

ALL = (*TONES, *MARCH, SAUCER, SAUCER_HIT, EXTRA_LIFE)
