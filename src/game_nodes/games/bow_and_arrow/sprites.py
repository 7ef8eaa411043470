"""The pictures, in the panel's eight colours."""

from duocade_kit import CYAN, GREEN, RED, WHITE, YELLOW, Sprite

from .field import Kind

ARCHER_READY = Sprite("""
    r.g..y..
    .ggg.by.
    ggggb..y
    .yyb...y
    .ggggggy
    gggb...y
    ggg.b..y
    rrr..by.
    .gg..y..
    g..g....
    y..yy...
""")
ARCHER_LOOSED = Sprite("""
    r.g..y..
    .ggg.by.
    gggg.b.y
    .yy..b.y
    gggggggy
    ggg..b.y
    ggg..b.y
    rrr..by.
    .gg..y..
    g..g....
    y..yy...
""")
ARROW = Sprite("rrwwwwc")

BALLOON_COLOURS = (RED, YELLOW, GREEN, CYAN)  # white is for hazards, and magenta for attackers
BALLOONS = {
    colour: [
        Sprite(f".ooo. owooo ooooo ooooo .ooo. ..o.. {string}", {"o": colour, "w": WHITE})
        for string in ("..w.. .w...", "..w.. ...w.")
    ]
    for colour in BALLOON_COLOURS
}
# Everything but the balloons, with the pictures that it shows in turn.
THINGS = {
    kind: tuple(map(Sprite, pictures))
    for kind, pictures in {
        Kind.ROCK: (".ww.. wwwwb wbwwb .wbb.",),
        Kind.MONSTER: (
            "m.....m mm.m.mm mymmymm .mmmmm. .w.w...",
            "....... .m..m.. mymmymm mmmmmmm mw.w..m",
        ),
        Kind.WASP: ("..c.c. ..cc.. rymym. yymymw .ymym.", "...... ..cccc rymym. yymymw .ymym."),
        Kind.MINE: ("w.w.w .www. wwrww .www. w.w.w", "w.w.w .www. wwbww .www. w.w.w"),
        Kind.GHOST: (
            ".mmmm. mmmmmm wmwmmm mmmmmm mmmmmm m.m.m.",
            ".mmmm. mmmmmm wmwmmm mmmmmm mmmmmm .m.m.m",
        ),
        Kind.STAR: ("..y.. ..y.. yywyy .yyy. y...y", "..w.. ..y.. wyyyw .yyy. w...w"),
        Kind.HEART: ("rr.rr rwrrr rrrrr .rrr. ..r..", "ww.ww wrwrw wrrrw .wrw. ..w.."),
    }.items()
}
CLOUD = Sprite("...bbb..... .bbbbbb.bb. bbbbbbbbbbb")

HEART = Sprite("rr.rr rrrrr rrrrr .rrr. ..r..")
LOST_HEART = Sprite("bb.bb b.b.b b...b .b.b. ..b..")
QUIVER = Sprite("..www ...ww ..y.w ry... rr...")
TROPHY = Sprite("""
    ..yyyyyyy..
    yyywyyyyyyy
    y.ywyyyyy.y
    y.ywyyyyy.y
    .yyyyyyyyy.
    ...yyyyy...
    .....y.....
    ....yyy....
    ...rrrrr...
""")
BROKEN_HEART = Sprite("""
    .rrr...rrr.
    rrrrr.rrrrr
    rwrr.rrrrrr
    rrrrr.rrrrr
    .rrrrr.rrr.
    ..rrr.rrr..
    ...r.rrr...
    ....r.r....
    .....r.....
""")
