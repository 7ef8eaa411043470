"""Two pieces that were written for this game."""

from game_nodes.games.pump_it_up.shipped.arrangement import Arrangement

ARPEGGIO_STUDY = Arrangement(
    name="arpeggio_study",
    title="Arpeggio Study",
    level=5,
    beat_ms=300,
    pulse=3,
    bass="""
    C:6 A:6 F:6 G:6 | C:6 A:6 D:6 G:6 | E:6 A:6 D:6 G:6 | C:6 F:6 G:6 C:6
    """,
    score="""
    C5 E5 G5 C6:3     | A4 C5 E5 A5:3        // z s q e . . | c s e q . .
    F5 A5 C6 F6 C6 A5 | G5 B5 D6 G5:3        // z s q e q s | c s e zc . .
    C6 G5 E5 C5:3     | A5 E5 C5 A4:3        // e q s z . . | q e s c . .
    D5 F5 A5 D6 A5 F5 | G5 D5 B4 G4:3        // c s e q e s | q s c zc . .
    E5 G#5 B5 E6 B5 G#5 | A5 C6 E6 A5:3      // z s q e q s | z s e qs . .
    D5 F#5 A5 D6 A5 F#5 | G5 B5 D6 G5:3      // c s e q e s | c s q se . .
    C5 E5 G5 C6 G5 E5 | F5 A5 C6 F6 C6 A5    // z c s e s c | z s q e q s
    G5 C6 E6 G5 B5 D6 | C6 G5 E5 C5:3        // z s e c s q | e s c zc . .
    """,
)

OVERCLOCK = Arrangement(
    name="overclock",
    title="Overclock",
    level=7,
    beat_ms=200,
    pulse=2,
    bass="""
    A:16 | A:8 G:8 F:8 E:8 | A:8 G:8 F:4 E:4 A:8 | D:8 A:8 D:8 E:8
    A:8 F:8 G:8 E:8 | A:8 G:8 F:8 E:8 | A:16
    """,
    score="""
    A4:2 A4:2 A4 C5 E5 G5    | A5:2 A5:2 A5 G5 E5 G5      // zc . zc . z c s q | qe . qe . e q s e
    A5 E5 A5 B5 C6:2 B5 A5   | G5 D5 G5 A5 B5:2 A5 G5     // q z s q se . q s | e c s e qs . e s
    F5 C5 F5 G5 A5 C6 A5 F5  | E5 G#5 B5 E6 - E6 D6 B5    // z c z s q e q s | z s q e . qe s c
    A5 E5 A5 B5 C6:2 D6 E6   | D6 B5 G5 B5 D6:2 C6 B5     // e c s e qs . e q | e s z s qe . q s
    C6 A5 F5 A5 B5 G#5 E5 G#5 | A5:2 E5:2 A4:2 -:2        // e s c s q s z s | qe . sc . zc . . .
    D5 D5 F5 D5 A5 D5 F5 A5  | C5 C5 E5 C5 A5 C5 E5 A5    // z z s z e z s q | c c s c q c s e
    B4 D5 F5 G#5 B5 G#5 F5 D5 | E5:2 E5:2 E6 D6 C6 B5     // z c s q e q s c | zs . sc . e q s z
    A5:3 C6:3 E6:2           | F6:3 E6:3 C6:2             // zc . . qc . . qe . | ze . . qc . . se .
    D6 E6 D6 B5 G5 B5 D6 G6  | E6:2 B5 G#5 E5 G#5 B5 D6   // q e q s z s q e | qe . s c z c s q
    A5 E5 A5 B5 C6:2 B5 A5   | G5 D5 G5 A5 B5:2 A5 G5     // e z s q qe . e s | q c s e qe . q s
    F5 A5 C6 F6 E6 C6 A5 F5  | E5 G#5 B5 E6 D6 B5 G#5 E5  // z s q e q s c z | c s e q e s z c
    A5 C6 E6 C6 A5 E5 C5 E5  | A5 - A5 - A4:4             // s q e q s c z c | qe . qe . zc . . .
    """,
)
