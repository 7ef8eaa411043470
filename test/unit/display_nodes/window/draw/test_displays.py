from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pygame import Rect

from display_nodes.window.draw.displays import lcd, text
from display_nodes.window.draw.displays_view import DisplaysView
from display_nodes.window.draw.picture import picture
from display_nodes.window.draw.sketch import blank
from duocade_kit import GLYPHS, RED, Frame, Lamps, Screens, TextFrame
from duocade_kit.screens import DISPLAYS
from support.windows import pixels


def staged(frame, side=600, strengths=False):
    surface = blank((side, side), (0, 0, 0))
    stage = DisplaysView(surface, Rect(0, 0, side, side), frame, strengths=strengths)
    stage.show(frame)
    return stage, surface


def scribble(seed):
    random, screens = Random(seed), Screens(DISPLAYS)
    for _ in range(40):
        screens.matrix.dot(random.randrange(64), random.randrange(64), random.getrandbits(24))
        screens.lcd.dot(random.randrange(128), random.randrange(64))
        screens.text.write(random.randrange(20), random.randrange(4), random.choice("Ab9#"))
    screens.digits = f"{random.randrange(10_000):4}"
    screens.lamps = Lamps(*random.choices(range(4), k=3), *random.choices((False, True), k=4))
    return screens.frame()


def test_drawing_only_the_changes_gives_the_same_picture_as_drawing_afresh():
    stage, surface = staged(scribble(0))
    monitor = surface.copy()
    for seed in range(1, 4):
        for rect in stage.show(scribble(seed)):
            monitor.blit(surface, rect, rect)
        assert pixels(monitor) == pixels(staged(scribble(seed))[1])


def test_one_changed_led_redraws_only_its_surroundings():
    screens = Screens(["matrix"])
    stage, _ = staged(screens.frame())
    assert stage.show(screens.frame()) == []
    screens.matrix.dot(5, 60, RED)
    assert [rect.size for rect in stage.show(screens.frame())] == [(16, 16)]


def test_an_led_is_round_and_glows_in_its_place():
    screens = Screens(["matrix"])
    screens.matrix.dot(10, 3, RED)
    stage, surface = staged(screens.frame())
    x, y = stage.displays["matrix"].glass.move(11 * 8, 4 * 8).topleft
    middle, corner, far = (surface.get_at((x + step, y + step)) for step in (0, 3, 12))
    assert middle.r == 255 > 2 * middle.g
    assert middle.r / 2 > corner.r > 3 * far.r


def test_an_lcd_dot_is_dark_in_its_place():
    screens = Screens(["lcd"])
    screens.lcd.dot(127, 0)
    stage, surface = staged(screens.frame())
    glass = stage.displays["lcd"].glass
    assert surface.get_at((glass.left + 128 * 4, glass.top + 4))[:3] == lcd.DOT
    assert surface.get_at((glass.left + 127 * 4, glass.top + 4))[:3] != lcd.DOT


@pytest.mark.parametrize(("columns", "rows"), [(20, 4), (16, 2)])
def test_a_custom_glyph_is_drawn_dot_for_dot_and_follows_its_definition(columns, rows):
    lines = (GLYPHS[1].ljust(columns),) * rows
    stage, surface = staged(Frame(("text",), text=TextFrame(lines, bytes(16))))
    shape = bytes((16, 8, 4, 2, 1, 31, 0, 21))
    stage.show(Frame(("text",), text=TextFrame(lines, bytes(8) + shape)))
    glass = stage.displays["text"].glass
    pitch = glass.width // (6 * columns - 1)
    for x, y in product(range(5), range(8)):
        lit = surface.get_at(glass.move(x * pitch, y * pitch).topleft)[:3] == text.DOT
        assert lit == bool(shape[y] & 16 >> x)


def test_each_digit_looks_different():
    frames = [Frame(("digits",), digits=digit * 4) for digit in " 0123456789"]
    assert len({pixels(picture(frame)) for frame in frames}) == 11


def test_each_of_the_lamps_strengths_is_plainly_brighter_than_the_last():
    stage, surface = staged(Frame(("colour_lamp",)), 200)
    seen = []
    for strength in range(4):
        stage.show(Frame(("colour_lamp",), lamps=Lamps(green=strength)))
        seen.append(surface.get_at(stage.displays["colour_lamp"].glass.center))
    assert all(seen[n + 1].g - seen[n].g > 40 for n in range(3))
    assert len({(colour.r, colour.b) for colour in seen}) == 1


@pytest.mark.parametrize(("strengths", "bases"), [(False, 1), (True, 3)])
def test_the_lamps_base_shows_the_strengths_only_when_asked(strengths, bases):
    stage, surface = staged(Frame(("colour_lamp",)), 200, strengths)
    lamp, seen = stage.displays["colour_lamp"], set()
    for lamps in (Lamps(red=1), Lamps(red=2), Lamps(blue=1)):
        stage.show(Frame(("colour_lamp",), lamps=lamps))
        seen.add(pixels(surface.subsurface(0, lamp.glass.bottom, 200, 200 - lamp.glass.bottom)))
    assert len(seen) == bases


def test_each_seat_lamp_lights_by_itself():
    lamps = [Lamps(**{name: True}) for name in ("p1_green", "p1_red", "p2_green", "p2_red")]
    frames = [Frame(("seat_lamps",), lamps=each) for each in (Lamps(), *lamps)]
    assert len({pixels(picture(frame)) for frame in frames}) == 5


@pytest.mark.parametrize("displays", [(), *((name,) for name in DISPLAYS), DISPLAYS])
def test_a_picture_is_about_512_pixels_wide(displays):
    assert 480 <= picture(Frame(displays)).get_width() <= 570


def test_a_picture_scales_and_is_not_changed_by_the_next():
    first, second = (replace(scribble(seed), displays=("lcd",)) for seed in (1, 2))
    small = picture(first)
    before = pixels(small)
    assert pixels(picture(second)) != before
    assert pixels(small) == pixels(picture(first)) == before
    assert picture(first, 2).get_size() == (2 * small.get_width(), 2 * small.get_height())
