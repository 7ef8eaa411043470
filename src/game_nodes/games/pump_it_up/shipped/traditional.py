"""Five tunes that are in the public domain."""

from game_nodes.games.pump_it_up.shipped.arrangement import Arrangement

TWINKLE = Arrangement(
    name="twinkle",
    title="Twinkle Twinkle",
    level=1,
    beat_ms=550,
    pulse=1,
    bass="""
    C:4 F:2 C:2 F:2 C:2 G:2 C:2 | C:2 F:2 C:2 G:2 C:2 F:2 C:2 G:2
    C:4 F:2 C:2 F:2 C:2 G:2 C:2
    """,
    score="""
    C5 C5 G5 G5 | A5 A5 G5:2    // s . q . | e . s .
    F5 F5 E5 E5 | D5 D5 C5:2    // c . z . | c . s .
    G5 G5 F5 F5 | E5 E5 D5:2    // q q s s | z z s .
    G5 G5 F5 F5 | E5 E5 D5:2    // e e s s | c c s .
    C5 C5 G5 G5 | A5 A5 G5:2    // z z q q | e e s .
    F5 F5 E5 E5 | D5 D5 C5:2    // c c s s | z z s .
    """,
)

NABIYA = Arrangement(
    name="nabiya",
    title="Nabiya",
    level=2,
    beat_ms=450,
    pulse=1,
    bass="""
    C:4 G:4 C:8 | C:4 G:4 C:8 | G:8 C:8 | C:4 G:4 C:2 G:2 C:4
    """,
    score="""
    G5 E5 E5:2  | F5 D5 D5:2    // e s s . | q z z .
    C5 D5 E5 F5 | G5 G5 G5:2    // z . s . | e e e .
    G5 E5 E5 E5 | F5 D5 D5:2    // q s s s | e c c .
    C5 E5 G5 G5 | E5 E5 E5:2    // z s e e | s s s .
    D5 D5 D5 D5 | D5 E5 F5:2    // z c z c | z s q .
    E5 E5 E5 E5 | E5 F5 G5:2    // c z c z | c s e .
    G5 E5 E5:2  | F5 D5 D5:2    // q s s . | e c c .
    C5 E5 G5 G5 | E5 E5 C5:2    // z s q e | s s zc .
    """,
)

HAPPY_BIRTHDAY = Arrangement(
    name="happy_birthday",
    title="Happy Birthday",
    level=3,
    beat_ms=450,
    pulse=1,
    bass="""
    -:1 F:3 C:3 C:3 F:3 F:3 Bb:3 F:2 C:1 F:2 | D:1 G:3 D:3 D:3 G:3 G:3 C:3 G:2 D:1 G:3
    """,
    score="""
    C5:.75 C5:.25   | D5 C5 F5 | E5:2     // z | s z q | s .
    C5:.75 C5:.25   | D5 C5 G5 | F5:2     // c | s c e | s .
    C5:.75 C5:.25   | C6 A5 F5 | E5 D5    // z | qe s c | z c
    Bb5:.75 Bb5:.25 | A5 F5 G5 | F5:2     // e | q s e | zc .
    D5:.75 D5:.25   | E5 D5 G5 | F#5:2    // c | z c e | qs .
    D5:.75 D5:.25   | E5 D5 A5 | G5:2     // z | c z q | se .
    D5:.75 D5:.25   | D6 B5 G5 | F#5 E5   // s | qe s zc | s z
    C6:.75 C6:.25   | B5 G5 A5 | G5:3     // q | e s c | qe . .
    """,
)

MAGGIE = Arrangement(
    name="maggie",
    title="When You and I Were Young, Maggie",
    level=4,
    beat_ms=300,
    pulse=2,
    bass="""
    -:2 F:8 Bb:8 F:8 C:8 | F:8 Bb:8 F:4 C:4 F:8
    Bb:8 F:8 C:4 G:4 C:8 | F:8 Bb:8 F:4 C:4 F:6
    """,
    score="""
    C6:2                                     // s .
    C6:2 A5:1.5 G5:.5 F5:2 G5 F5             // e . q . s . e s
    F5:4 D5 F5:2 D5                          // zc . . . z s . z
    C5:2 F5:1.5 F5:.5 A5:2 C6:1.5 C6:.5      // c . s . q . e .
    G5:6 C6:2                                // qe . . . . . s .
    C6:2 A5:1.5 G5:.5 F5:2 G5 F5             // qe . e . s . q s
    F5:4 D5 F5:2 D5                          // zc . . . c s . c
    C5:2 F5:1.5 A5:.5 C6:2 G5:1.5 A5:.5      // z . s . qe . s .
    F5:4 C5 D5 E5 F5                         // zc . . . z c s q
    D6:2 D6:1.5 D6:.5 Bb5:2 Bb5:1.5 D6:.5    // qe . qe . qs . se .
    C6:4 A5 C6:2 A5                          // qe . . . s e . s
    G5:2 C6:1.5 C6:.5 C6 B5 E6 D6            // z . q . q s e q
    C6:4 G5 A5 Bb5 C6                        // se . . . c z s q
    C6:2 A5:1.5 G5:.5 F5:2 G5 F5             // qe . q . s . e s
    F5:4 D5 F5:2 D5                          // zc . . . z s . c
    C5:2 F5:1.5 A5:.5 C6:2 G5:1.5 A5:.5      // zs . sc . qe . s .
    F5:6                                     // zc . . . . .
    """,
)

JINGLE_BELLS = Arrangement(
    name="jingle_bells",
    title="Jingle Bells",
    level=6,
    beat_ms=250,
    pulse=2,
    bass="""
    F:12 Bb:4 G:4 C:8 F:4 | F:12 Bb:4 G:4 C:8 F:4
    F:16 Bb:4 F:4 G:4 C:4 | F:16 Bb:4 F:4 C:4 F:4
    """,
    score="""
    C5 A5 G5 F5  | C5:3 C5:.5 C5:.5                // z e q s | zc . . z
    C5 A5 G5 F5  | D5:3 D5                         // c q e s | zc . . c
    D5 Bb5 A5 G5 | E5:3 E5                         // z e q s | sc . . s
    C6 C6 Bb5 G5 | A5:3 C5                         // e e q s | qe . . z
    C5 A5 G5 F5  | C5:3 C5                         // c q e s | zc . . c
    C5 A5 G5 F5  | D5:3 D5                         // z e q s | zc . . z
    D5 Bb5 A5 G5 | C6 C6 C6 C6                     // c q e s | q e q e
    D6 C6 Bb5 G5 | F5:2 C6:2                       // q e s c | zs . qe .
    A5 A5 A5:2   | A5 A5 A5:2                      // q q qs . | e e se .
    A5 C6 F5:1.5 G5:.5     | A5:4                  // q e z . | qe . . .
    Bb5 Bb5 Bb5:1.5 Bb5:.5 | Bb5 A5 A5 A5:.5 A5:.5 // e q e . | q s s s
    A5 G5 G5 A5  | G5:2 C6:2                       // s z c s | zc . qe .
    A5 A5 A5:2   | A5 A5 A5:2                      // zc zc zc . | qe qe qe .
    A5 C6 F5:1.5 G5:.5     | A5:4                  // e q c . | ze . . .
    Bb5 Bb5 Bb5:1.5 Bb5:.5 | Bb5 A5 A5 A5:.5 A5:.5 // q e q . | e s z c
    C6 C6 Bb5 G5 | F5:2 F6:2                       // q e s z | zc . qe .
    """,
)
