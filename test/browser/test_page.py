"""The page in real Chromium, against the real server. The test stands for the game."""

import random
import time
from urllib.parse import urlsplit

import numpy as np
import pytest

from display_nodes import looks
from display_nodes.web import figures
from duocade_bus import topics
from duocade_engine.messages.cabinet import CabinetSettings
from duocade_engine.messages.game import ReplayCommand, ReplayState
from duocade_engine.messages.sounds import Track
from duocade_engine.storage.recorder.paths import bag_file
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from duocade_engine.system.clocks import steady_us
from duocade_kit import LARGE, Lamps, Note, Seat, Sound, TextFrame
from duocade_kit.screens import DISPLAYS
from support.browser import DESKTOP, SIDEWAYS, UPRIGHT, Phone
from support.two_sticks import GAME as TWO_STICKS
from support.web import MATRIX_BYTES, Served, info_of, state_of

MARKUP = "<img src=x onerror=f()>"


@pytest.fixture
def served():
    with Served() as served:
        yield served


@pytest.fixture
def visit(browser, served):
    phones = []

    def visit(url=served.url, **arguments):
        phones.append(Phone(browser, url, **arguments))
        return phones[-1]

    yield visit
    for phone in phones:
        phone.close()


def holds(phone, served, source="web", **values):
    phone.until(lambda: served.held(source) == values)


def test_the_canvases_show_what_was_published(served, visit):
    dice = random.Random(1)
    served.show(topics.INFO, info_of("colors", displays=DISPLAYS))
    phone = visit(size=DESKTOP, density=2).sit(1, "Ann")
    phone.down(phone.place("green"))  # or its own lamps are hidden from it too
    holds(phone, served, p1_a=1)
    for number, lit in (("1234", "p1_green"), ("5 90", "p1_red")):
        leds = bytes(dice.choice((0, 0, 0, 90, 255)) for _ in range(MATRIX_BYTES))
        dots = np.array([dice.random() < 0.3 for _ in range(128 * 64)]).reshape(64, 128)
        glyph, strengths = dice.choices(range(32), k=8), dice.choices(range(1, 4), k=3)
        served.show(topics.MATRIX, leds)
        served.show(topics.LCD, (dots * 255).astype(np.uint8).tobytes())
        served.show(topics.TEXT, TextFrame((f"g{number[0]}", " ₀"), bytes(glyph)))
        served.show(topics.LAMPS, Lamps(*strengths, **{lit: True}))
        served.show(topics.DIGITS, number)
        phone.until(lambda: phone.reads("digits") == f"Digits: {number[:2]}, {number[2:]}")  # noqa: B023

        light = np.frombuffer(leds, np.uint8).reshape(64, 64, 3) @ looks.LED_DIES + 23
        assert abs(phone.dots("matrix", 64, 64)[..., :3] - light.clip(0, 255)).max() <= 1
        assert ((phone.dots("lcd", 128, 64)[..., 3] > 127) == dots).all()

        text = phone.dots("text", 17, 23)[3:-3, 3:-3, 0] > 127
        assert (text[:8, :5] == LARGE.line("g").mask).all()
        assert (text[:8, 6:] == LARGE.line(number[0]).mask).all()
        assert (text[9:, 6:] @ (16, 8, 4, 2, 1)).tolist() == glyph and not text[9:, :5].any()

        bright = phone.dots("digits", 288, 104)[..., :2] @ (1, 1) > 300
        for n, digit in enumerate(number):
            places = {"a": (3, -36), "b": (20, -18), "c": (16, 18), "d": (-3, 36)}
            places |= {"e": (-20, 18), "f": (-16, -18), "g": (0, 0)}
            middle = 33 + 66 * n + n // 2 * 24
            on = [name for name, (x, y) in places.items() if bright[52 + y, middle + x]]
            assert "".join(on) == looks.SEGMENTS[digit]

        wanted = np.array([looks.LAMP_BRIGHTNESS[strength] for strength in strengths])
        globe = phone.dots("colour_lamp", 340, 352)[170, 170, :3]
        assert abs(globe - (wanted + 40 * (1 - wanted / 255))).max() <= 2
        lamps = phone.dots("seat_lamps", 316, 96)[40, [44, 106, 210, 272], :3].max(axis=1) > 200
        assert lamps.tolist() == [lit == "p1_green", lit == "p1_red", False, False]


def test_every_games_controls_are_named_large_and_on_the_screen_both_ways_up(served, visit):
    phone = visit().sit(1, "W" * 24)
    for game in ("bow_and_arrow", "space_invaders", "pump_it_up", "colour_snap", "colors", "menu"):
        info = info_of(game)
        served.show(topics.INFO, info)
        phone.until(lambda: phone.page.title().startswith(info.title))  # noqa: B023
        names = {use for name, use in info.controls.items() if name[:2] in ("p1", "st", "di")}
        names -= {info.controls.get("dip"), info.controls.get("start")}
        for size in (SIDEWAYS, (320, 560)):
            phone.turn(size)
            boxes = phone.page.evaluate(
                """[...document.querySelectorAll('.control, .display, header button')]
                .map(it => [it.ariaLabel, it.matches('.control'), it.getBoundingClientRect()])"""
            )
            assert names <= {name for name, is_control, _ in boxes if is_control}
            for name, is_control, box in boxes:
                assert 0 <= box["left"] <= box["right"] <= size[0], (game, name)
                assert 0 <= box["top"] <= box["bottom"] <= size[1], (game, name)
                assert not is_control or min(box["width"], box["height"]) >= 34, (game, name)


def test_several_fingers_work_at_once_and_each_lets_go_by_itself(served, visit):
    served.play("space_invaders", controls={"dip": 0b100})
    phone = visit().sit(1, "Ann")
    phone.down(phone.place("move", 0.02, role="slider"), 0)
    phone.down(phone.place("fire"), 1)
    holds(phone, served, dial=0, p1_a=1)
    phone.down((UPRIGHT[0] - 5, 100), 0)  # it has slid off the dial, and still has it
    holds(phone, served, dial=4095, p1_a=1)
    phone.up(1)
    holds(phone, served, dial=4095)
    phone.up(0)
    phone.page.locator("summary").tap()
    phone.page.get_by_role("switch", name="Switch 0").tap()
    phone.until(lambda: {"dip": 0b101} in [report.values for report in served.on(topics.BUTTONS)])

    served.play("pump_it_up")
    for finger, panel in enumerate(("up-left", "centre", "down-right")):
        phone.down(phone.place(panel, 0.5 + 0.2 * (finger - 1), 0.5), finger)
    holds(phone, served, p1_ul=1, p1_c=1, p1_dr=1)
    phone.turn(SIDEWAYS)
    holds(phone, served)


# It answers each ping 600 ms late, and dates each press back by 700 ms.
SLOW_PONGS = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        const message = JSON.parse(text);
        if (message.kind === "pong") return setTimeout(() => send.call(this, text), 600);
        if (message.kind === "input") message.time -= 700;
        send.call(this, JSON.stringify(message));
    };
"""


def test_a_page_that_slows_its_pongs_cannot_date_a_press_back_for_that(served, visit):
    phone = visit(script=SLOW_PONGS).sit(1, "Ann")
    phone.until(lambda: phone.text("#delay").removesuffix(" ms").isdigit())

    def is_stamped_within_100_ms_of_the_touch():
        place, touched_us = phone.place("green"), steady_us()
        phone.down(place)
        holds(phone, served, p1_a=1)
        served_us = next(each.stamp_us for each in served.on(topics.BUTTONS) if each.values)
        phone.up()
        holds(phone, served)
        served.published.clear()
        return touched_us - served_us < 100_000

    phone.until(is_stamped_within_100_ms_of_the_touch)  # a busy machine is a slow link


def test_in_mid_play_menu_first_pauses_and_then_leaves(served, visit):
    phone = visit().sit(1, "Ann")
    phone.down(phone.place("menu"))
    holds(phone, served, pause=1)
    phone.up()
    served.show(topics.GAME_STATE, state_of("colors", paused="player"))
    phone.until(lambda: phone.text("#notice") == "Paused. Pause goes on, Menu leaves")
    phone.down(phone.place("menu"))
    holds(phone, served, menu=1)


# Chromium cannot emulate a gamepad, so this stands in for the browser's side of it.
GAMEPAD = """
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
"""


def test_a_keyboard_and_a_gamepad_work_the_pages_own_seat(served, visit):
    phone = visit(size=DESKTOP, touch=False, script=GAMEPAD).sit(2, "Bo")
    page, keyboard = phone.page, phone.page.keyboard
    keyboard.down("Space")
    holds(phone, served, "web/2", p2_a=1)
    page.evaluate("pad.buttons[1].pressed = true; dispatchEvent(new Event('gamepadconnected'))")
    holds(phone, served, "web/2", p2_a=1, p2_b=1)
    keyboard.up("Space")
    page.evaluate("pad.buttons[1].pressed = false")
    holds(phone, served, "web/2")

    served.play("bow_and_arrow")
    page.get_by_role("button", name="Seat 1: Free").click()
    page.get_by_role("slider", name="move").wait_for()
    page.evaluate("pad.axes[1] = -0.6")
    holds(phone, served, stick_y=3072)
    page.evaluate("pad.axes[1] = 0.1")
    holds(phone, served)
    served.play("space_invaders")
    page.get_by_role("button", name="fire").wait_for()
    keyboard.down("ArrowLeft")
    holds(phone, served, dial=0)
    keyboard.up("ArrowLeft")
    served.play("pump_it_up")
    page.get_by_role("button", name="centre").first.wait_for()
    keyboard.down("ArrowLeft")
    keyboard.down("ArrowRight")
    holds(phone, served, p1_dl=1, p1_dr=1)


def test_typing_sends_each_edit_even_when_a_whole_word_is_replaced(served, visit):
    served.show(topics.INFO, info_of("colour_snap", controls={"text": "name", "p1_a": "snap"}))
    phone = visit().sit(1, "Ann")
    phone.page.keyboard.type("Zoa")
    phone.page.get_by_label("Type here: name").fill("Zoë😀")
    phone.page.keyboard.press("Enter")
    phone.until(lambda: any("start" in report.values for report in served.on(topics.BUTTONS)))
    assert "".join(report.text for report in served.on(topics.BUTTONS)) == "Zoa\bë😀"
    assert not any("p1_a" in report.values for report in served.on(topics.BUTTONS))


def test_a_phone_that_sleeps_or_reloads_gets_its_seat_back_until_the_host_frees_it(served, visit):
    phone, host = visit().sit(1, MARKUP), visit(served.server.host_url)
    assert host.page.url == served.url
    phone.down(phone.place("green"))
    holds(phone, served, p1_a=1)
    sleep = """hidden => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    phone.page.evaluate(sleep, True)
    host.until(lambda: host.text("#notice") == f"Waiting for {MARKUP}")
    assert served.held() == {} and served.on(topics.CONTROLLER_LOST)[-1]
    tab = phone.new_tab()
    tab.get_by_role("button", name="green").wait_for()
    tab.close()
    host.until(lambda: served.on(topics.CONTROLLER_LOST)[-1])
    phone.page.evaluate(sleep, False)
    phone.until(lambda: not served.on(topics.CONTROLLER_LOST)[-1])
    phone.page.reload()
    phone.place("green")
    phone.until(lambda: phone.text("#delay").removesuffix(" ms").isdigit())

    host.page.get_by_role("button", name=f"Seat 1: {MARKUP}", exact=True).tap()
    assert host.page.locator("img").count() == 0
    host.page.get_by_role("button", name="Free the seat").tap()
    phone.page.get_by_role("button", name="Take seat 1").wait_for()
    phone.until(lambda: phone.page.locator(".control").count() == 0)


def test_the_host_frees_only_the_visitor_that_the_question_named(served, visit):
    phone, host = visit().sit(2, "Bob"), visit(served.server.host_url)
    host.page.get_by_role("button", name="Seat 2: Bob").tap()
    phone.page.get_by_role("button", name="Seat 2: Bob").tap()
    phone.page.get_by_role("button", name="Free the seat").tap()
    phone.sit(2, "Cy")
    host.page.get_by_role("button", name="Free the seat").tap()
    host.until(lambda: host.text("#notice") == "Someone else has seat 2 now.")
    assert [each.text for each in served.on(topics.COMMAND) if each.value == 2][-1] == "Cy"


def test_the_banner_names_a_bot_and_not_the_visitor_who_has_its_seat(served, visit):
    phone = visit().sit(2, "Bob")
    served.show(topics.SEATS, (Seat("Ann"), Seat(kind="bot:bully")))
    served.show(topics.GAME_STATE, state_of("colors", over=True, scores=(0, 10), winner=2))
    phone.until(lambda: phone.text("#notice") == "Player 2 (bot) wins: 0 to 10")


def test_a_seat_with_nothing_to_do_says_why_for_as_long_as_that_holds(served, visit):
    served.play("space_invaders")
    phone = visit().sit(2, "Bob", has_controls=False)
    phone.until(lambda: phone.text("#notice").endswith("Tap it, at the top, to move there"))
    visit().sit(1, "Ann")
    phone.until(lambda: phone.text("#notice") == "Seat 1 has the controls here")
    served.play("colors")
    served.show(topics.SEATS, (Seat("Ann"), Seat(kind="bot:bully")))
    phone.page.get_by_role("button", name="Seat 2: Bot, then Bob").wait_for()
    assert phone.text("#notice") == "A bot has your seat until the next match"
    served.show(topics.SEATS, (Seat("Ann"), Seat("Bob")))
    phone.until(lambda: not phone.text("#notice"))


def test_the_text_field_shows_what_the_game_has(served, visit):
    served.show(topics.TYPED, "TWINX")
    served.show(topics.INFO, info_of("pump_it_up", controls={"text": "search"}))
    phone = visit().sit(1, "Ann")
    field = phone.page.get_by_label("Type here: search")
    assert field.input_value() == "TWINX"
    field.fill("TWINS")
    typed = lambda: "".join(each.text for each in served.on(topics.BUTTONS))  # noqa: E731
    assert phone.until(typed) == "\bS"
    served.show(topics.TYPED, "TWIN")  # it had no room for the last letter
    phone.until(lambda: field.input_value() == "TWIN")


def test_a_thumb_that_slides_to_another_panel_presses_that_one(served, visit):
    served.play("pump_it_up")
    phone = visit().sit(1, "Ann")
    phone.down(phone.place("up-left", 0.2, 0.2))
    holds(phone, served, p1_ul=1)
    phone.down(phone.place("centre"))
    holds(phone, served, p1_c=1)
    phone.up()
    holds(phone, served)


def test_a_touch_with_the_stamp_of_an_earlier_finger_still_presses(served, visit):
    phone = visit().sit(1, "Ann")
    phone.until(lambda: phone.text("#delay").removesuffix(" ms").isdigit())
    phone.down(phone.place("green"), timestamp=time.time() - 5)
    holds(phone, served, p1_a=1)


def test_space_plays_after_a_button_at_the_top_has_had_the_focus(served, visit):
    phone = visit(size=DESKTOP, touch=False).sit(1, "Ann")
    page = phone.page

    def press_and_slide_off():
        page.get_by_role("button", name="Sound").hover()
        page.mouse.down()
        page.mouse.move(600, 300)
        page.mouse.up()

    for use in (
        lambda: page.get_by_role("button", name="Sound").press("Enter"),
        press_and_slide_off,
    ):
        use()
        page.keyboard.down("Space")
        holds(phone, served, p1_a=1)
        page.keyboard.up("Space")
        holds(phone, served)


NO_SOCKETS = """
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(`${url}`.replace("socket", "nothing")); }
    };
"""


def test_a_browser_that_opens_no_socket_is_told_what_to_try(served, visit):
    phone = visit()
    phone.page.add_init_script(NO_SOCKETS)
    phone.page.reload()
    phone.until(lambda: ".local in place of 127.0.0.1" in phone.text("#notice"))


def test_a_page_left_from_an_earlier_run_says_to_scan_again(served, visit):
    phone = visit()
    served.server.close()
    phone.until(lambda: phone.text("#notice").startswith("No link"))
    with Served(listen=str(urlsplit(served.url).port)):
        phone.until(lambda: phone.text("#notice").endswith("Scan its code again."))


# Notes each buffer that is started: its loudest sample, and where in it the sound begins.
LISTENER = """
    window.started = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when, offset) {
        const peak = Math.max(...this.buffer.getChannelData(0));
        started.push({ peak, begins: when - offset, seconds: this.buffer.duration });
        start.call(this, when, offset);
    };
"""


def test_it_plays_effects_and_joins_the_music_where_it_has_got_to(served, visit):
    phone = visit(script=LISTENER).sit(1, "Ann")
    started = lambda: phone.page.evaluate("started")  # noqa: E731
    beep = Sound("a/beep", (Note(0, 0.1, 440, wave="sine", volume=0.5),))
    phone.until(lambda: served.show(topics.EFFECT, beep) or started())
    assert started()[0]["peak"] == pytest.approx(0.5, abs=0.02)

    # Its first minute is silent.
    music = Sound("a/music", (Note(60, 60, 440, wave="sine", volume=0.25),))
    served.show(topics.TRACK, Track(music, 61, steady_us()))
    phone.until(lambda: sum(each["seconds"] == 2 for each in started()) >= 2)
    parts = [each for each in started() if each["seconds"] == 2]
    assert [part["peak"] for part in parts] == pytest.approx([0.25] * len(parts), abs=0.02)


# Stands in for Safari's parts, and for its wrong `contextTime`. It notes what the page does.
SAFARI = """
    window.locks = 0;
    navigator.audioSession = { type: "auto" };
    navigator.wakeLock.request = async () => locks++;
    window.GainNode = class extends GainNode {
        constructor(context) { super(context); window.output = this; }
    };
    const stamp = AudioContext.prototype.getOutputTimestamp;
    AudioContext.prototype.getOutputTimestamp = function () {
        const { contextTime, performanceTime } = stamp.call(this);
        return { contextTime: contextTime / this.sampleRate, performanceTime };
    };
"""


def test_the_cabinets_volume_counts_and_sound_is_still_on_after_a_reload(served, visit):
    phone = visit(script=LISTENER + SAFARI).sit(1, "Ann")
    page, beep = phone.page, Sound("a/beep", (Note(0, 0.1, 440),))
    full = page.evaluate("output.gain.value")
    served.show(topics.SETTINGS, CabinetSettings(volume=50))
    page.reload()
    phone.tap("green")
    phone.until(lambda: served.show(topics.EFFECT, beep) or page.evaluate("started"))
    assert page.evaluate("output.gain.value") == pytest.approx(full / 2)
    assert page.evaluate("[navigator.audioSession.type, locks > 0]") == ["playback", True]


def test_music_keeps_its_place_where_the_output_timestamp_is_wrong(served, visit):
    phone = visit(script=LISTENER + SAFARI).sit(1, "Ann")
    phone.until(lambda: phone.page.evaluate("output.context.currentTime > 1"))
    began_us = steady_us()
    served.show(topics.TRACK, Track(Sound("a/music", (Note(0, 60, 440),)), 0, began_us))
    parts = phone.until(lambda: phone.page.evaluate("started.filter(it => it.seconds == 2)"))
    # Counted back from now, since the audio clock loses the time for which the browser stalls.
    began = phone.page.evaluate("output.context.currentTime") - (steady_us() - began_us) / 1e6
    assert min(part["begins"] for part in parts) > began - 0.5


def test_a_replay_shows_its_bar_in_place_of_the_controls(served, visit):
    served.show(topics.REPLAY_STATE, ReplayState(65 * 60, 130 * 60, 2.0, False))
    phone = visit().sit(1, "Ann", has_controls=False)
    assert phone.text("#clock") == "1:05 / 2:10 ×2"
    assert phone.page.locator(".control").count() == 0
    phone.page.get_by_role("button", name="Back 5 seconds").tap()
    phone.until(lambda: served.on(topics.REPLAY_COMMAND) == [ReplayCommand("skip", -5)])
    phone.page.get_by_label("Position").evaluate(
        """it => {
            for (it.value = 0; it.value < 40; it.dispatchEvent(new Event("change"))) it.stepUp();
        }"""
    )  # as a key that is held does
    phone.until(lambda: served.on(topics.REPLAY_COMMAND)[1:] == [ReplayCommand("seek", 40)])


def test_quick_taps_on_the_replay_bar_all_count(served, visit):
    served.show(topics.REPLAY_STATE, ReplayState(0, 600, 1.0, True))
    phone = visit().sit(1, "Ann", has_controls=False)
    step = phone.page.get_by_role("button", name="Step on")
    step.evaluate("it => [1, 2, 3].forEach(() => it.click())")
    phone.until(lambda: served.on(topics.REPLAY_COMMAND) == [ReplayCommand("step")] * 3)


def test_a_replay_may_begin_and_end_at_any_time_and_keys_steer_it(served, visit):
    served.play("space_invaders")
    phone = visit(size=DESKTOP, touch=False).sit(1, "Ann")
    keyboard, watching = phone.page.keyboard, ReplayState(0, 600, 1.0, False)
    keyboard.down("Space")
    holds(phone, served, p1_a=1)
    served.show(topics.REPLAY_STATE, watching)
    holds(phone, served)
    keyboard.down("Space")  # it repeats
    keyboard.up("Space")
    keyboard.press("Comma")
    phone.until(lambda: served.on(topics.REPLAY_COMMAND))
    assert served.on(topics.REPLAY_COMMAND) == [ReplayCommand("step_back")]
    left = lambda: any("menu" in each.values for each in served.on(topics.BUTTONS))  # noqa: E731
    phone.until(lambda: keyboard.press("Escape") or left())
    served.show(topics.REPLAY_STATE, ReplayState(0, 0, 1.0, False))
    phone.page.get_by_role("button", name="fire").wait_for()
    assert phone.page.locator("#replay").is_hidden()
    keyboard.down("Space")
    holds(phone, served, p1_a=1)


def test_the_page_turns_the_dial_by_the_figure_that_it_is_served(browser, monkeypatch):
    monkeypatch.setitem(figures._FIGURES, "DIAL", figures._FIGURES["DIAL"] | {"nudge": 500})
    with Served("space_invaders") as served:
        phone = Phone(browser, served.url, size=DESKTOP, touch=False).sit(1, "Ann")
        phone.page.keyboard.press("ArrowLeft")
        turned = phone.until(lambda: [each for each in served.on(topics.AXES) if each.values])
        assert turned[0].values == {"dial": 2048 - 500}
        phone.close()


def test_the_scores_are_ranked_and_names_stay_text(visit):
    names = {"Ann": 875, MARKUP: 990}
    ScoreStore().add(
        Score(match_id=n, game="pump_it_up", name=n, points=p) for n, p in names.items()
    )
    page = visit().page
    page.get_by_role("link", name="Scores").tap()
    page.get_by_role("heading", name="Pump It Up", level=3).wait_for()
    assert page.locator("li bdi").all_text_contents() == [MARKUP, "Ann"]
    assert page.locator(".points").all_text_contents() == ["99", "87.5"]
    assert page.locator("img").count() == 0


def test_the_open_scores_follow_the_store_and_a_bag_that_has_gone_says_so(visit, tmp_path):
    page = visit().page
    page.get_by_role("link", name="Scores").tap()
    page.get_by_text("Nobody has finished a match yet.").wait_for()
    (file := tmp_path / bag_file("won", None).name).touch()
    ScoreStore().link_bag("won", tmp_path)
    ScoreStore().add([Score(match_id="won", game="colors", name="Ann", points=5)])
    (bag := page.get_by_role("link", name="Bag of Ann's 5")).wait_for()
    file.unlink()
    bag.tap()
    page.get_by_text("Its bag has been deleted.").wait_for()


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_four_panel_chart_has_four_straight_arrows(served, visit, size):
    ways = {"p1_dl": "left", "p1_ul": "down", "p1_ur": "up", "p1_dr": "right"}
    served.show(topics.INFO, info_of("pump_it_up", controls=ways))
    phone = visit(size=size, script=GAMEPAD).sit(1, "Ann")
    boxes = {}
    for control, way in ways.items():
        box = phone.page.locator(f'#left [data-control="{control}"]').bounding_box()
        boxes[way] = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.down(boxes[way])
        holds(phone, served, **{control: 1})
        phone.up()
    assert boxes["left"][0] < boxes["up"][0] == boxes["down"][0] < boxes["right"][0]
    assert boxes["up"][1] < boxes["left"][1] == boxes["right"][1] < boxes["down"][1]
    assert phone.page.locator('[data-panel="c"]').count() == 0
    phone.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    for control, button in zip(ways, (14, 13, 12, 15), strict=True):  # the cross
        phone.page.evaluate(f"pad.buttons.forEach((it, n) => it.pressed = n === {button})")
        holds(phone, served, **{control: 1})


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_seat_2s_stick_and_dial_both_fit_and_work(served, visit, size):
    served.show(topics.INFO, info_of("colors", controls=TWO_STICKS.controls))
    phone = visit(size=size).sit(2, "Bo")
    left = phone.page.locator("#left").bounding_box()
    stick, dial = (well.bounding_box() for well in phone.page.locator("#left .well").all())
    for well in (stick, dial):
        assert left["x"] <= well["x"] < well["x"] + well["width"] <= left["x"] + left["width"]
        assert well["height"] >= 40
    assert stick["y"] + stick["height"] <= dial["y"]
    phone.down(phone.place("aim", 0.99, role="slider"))
    holds(phone, served, "web/2", p2_dial=4095)
