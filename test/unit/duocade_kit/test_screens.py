import pytest
from hypothesis import given
from hypothesis import strategies as st

from duocade_kit import GLYPHS, LARGE, RED, SMALL, Canvas, Lamps, Screens, Sprite, TextLcd, plain

ARROW = Sprite("#.... " * 7 + "....#")


def test_pixels_go_out_as_red_green_blue_by_rows():
    canvas = Canvas(2, 2)
    canvas.dot(1, 0, 0x010203)
    assert canvas.rgb8() == bytes([0, 0, 0, 1, 2, 3] + [0] * 6)
    assert canvas.mono8() == bytes([0, 255, 0, 0])


@given(st.integers(-12, 12), st.integers(-12, 12))
def test_drawing_is_cut_off_at_the_edges_and_never_wraps(x, y):
    by_sprite, by_fill, by_dots = (Canvas(8, 8) for _ in range(3))
    by_sprite.sprite(x, y, Sprite("rrr rrr"))
    by_fill.fill(x, y, 3, 2, RED)
    for dot in range(6):
        by_dots.dot(x + dot % 3, y + dot // 3, RED)
    assert by_sprite.rgb8() == by_fill.rgb8() == by_dots.rgb8()


@given(st.lists(st.tuples(*[st.integers(-4, 9)] * 2, st.sampled_from([None, 0, RED])), max_size=6))
def test_later_sprites_cover_earlier_ones_except_where_they_are_see_through(strokes):
    sprite, whole, by_dots = Sprite("g.kb .... w..y"), Canvas(8, 6), Canvas(8, 6)
    for x, y, colour in strokes:
        whole.sprite(x, y, sprite, colour)
        for row, column in zip(*sprite.mask.nonzero(), strict=True):
            own = sprite.colours[row, column]
            by_dots.dot(x + column, y + row, own if colour is None else colour)
    assert (whole.rgb8(), whole.mono8()) == (by_dots.rgb8(), by_dots.mono8())
    assert (whole.pixels == by_dots.pixels).all()


def test_the_large_font_has_its_own_shape_for_every_character_of_the_lcd():
    characters = {plain(chr(code)) for code in range(32, 127)}
    assert len({LARGE.line(c).mask.tobytes() for c in characters}) == len(characters) == 93


@given(st.text(max_size=30), st.integers(-5, 25))
def test_any_text_can_be_written_anywhere(text, column):
    lcd = TextLcd(20, 4)
    lcd.define([ARROW] * 8)
    lcd.write(column, 1, text)
    assert [len(line) for line in lcd.frame().lines] == [20] * 4
    assert SMALL.line(text).height == 5


def test_names_in_other_scripts_are_spelt_out():
    assert plain("Zoë Дима") == "Zoe Dima"


def test_a_glyph_has_its_leftmost_dot_in_bit_4():
    lcd = TextLcd(16, 2)
    lcd.define([ARROW])
    assert lcd.frame().glyphs == bytes([16] * 7 + [1])


@pytest.mark.parametrize(
    "draw",
    [
        lambda screens: screens.text.define([ARROW] * 9),
        lambda screens: screens.text.write(0, 0, GLYPHS[0]),
        lambda screens: setattr(screens, "digits", "12:0"),
        lambda screens: setattr(screens, "lamps", Lamps(red=4)),
    ],
)
def test_what_the_real_part_cannot_show_is_refused(draw):
    screens = Screens(["text", "digits", "colour_lamp"])
    with pytest.raises(ValueError):
        draw(screens)
        screens.frame()
