"""The pictures, in the panel's eight colours."""

from duocade_kit import CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, Sprite

ARCHER_READY = Sprite("""
    r.g..y..
    .ggg.wy.
    ggggw..y
    .yyw...y
    .ggggggy
    gggw...y
    ggg.w..y
    rrr..wy.
    .gg..y..
    g..g....
    y..yy...
""")
ARCHER_LOOSED = Sprite("""
    r.g..y..
    .ggg.wy.
    gggggw.y
    .yy..w.y
    gggggggy
    ggg..w.y
    ggg..w.y
    rrr..wy.
    .gg..y..
    g..g....
    y..yy...
""")
ARROW = Sprite("ryyyyww")

BALLOON_COLOURS = (RED, YELLOW, GREEN, CYAN, MAGENTA)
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
