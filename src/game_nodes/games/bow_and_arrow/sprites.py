"""The pictures, in the panel's eight colours."""

from duocade_kit import CYAN, GREEN, RED, WHITE, YELLOW, Sprite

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

BALLOON_COLOURS = (RED, YELLOW, GREEN, CYAN)  # white is for rocks, and magenta for monsters
BALLOONS = {
    colour: [
        Sprite(f".ooo. owooo ooooo ooooo .ooo. ..o.. {string}", {"o": colour, "w": WHITE})
        for string in ("..w.. .w...", "..w.. ...w.")
    ]
    for colour in BALLOON_COLOURS
}
ROCK = Sprite(".ww.. wwwwb wbwwb .wbb.")
MONSTER = (
    Sprite("m.....m mm.m.mm mymmymm .mmmmm. .w.w..."),
    Sprite("....... .m..m.. mymmymm mmmmmmm mw.w..m"),
)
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
