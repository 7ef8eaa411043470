"""Bundles, opened from the disk in a real browser that has no network."""

import json
import os
import pickle
import re
import shutil
from dataclasses import replace
from itertools import cycle

import pytest

from duocade_app.bundle.document import document
from duocade_app.bundle.libraries import library_files
from duocade_app.bundle.runtime import COMPILED_MODULES
from duocade_engine.cabinet.menu.menu import DEAF_TICKS
from duocade_engine.messages.journal import Chunk
from duocade_engine.storage.bags.matches import read_match
from duocade_kit import time_of
from support import bags
from support.browser import DESKTOP, SIDEWAYS, Phone
from support.bundles import HOSTILE, bundle, fetched_runtime, write_game
from support.command import command
from support.manual import ROOT
from support.processes import wait_until

OLD = ROOT / "test" / "bags"
# The options that make each game short, and the keys that score in it. Snap begins by itself.
GAMES = {
    "bow_and_arrow": ("speed=200 arrow_speed=8 refill_lives=false", "Space"),
    "space_invaders": ("speed=300 shot_speed=120 fire_rate=1000 aimed_fire=100", "Space"),
    "pump_it_up": ("song=happy_birthday", "KeyQ KeyZ KeyS KeyE KeyC"),
    "colour_snap": ("rounds=1 level=1 colours=red,blue ask_names=false pace=brisk", ""),
    "colors": ("rounds=1 reveal_seconds=0.1", "KeyB"),
}
# `hurry(n)` makes the page's clock run n times as fast.
HURRY = """
    const real = performance.now.bind(performance);
    let [pace, since, then] = [1, 0, 0];
    performance.now = () => then + pace * (real() - since);
    window.hurry = (n) => { [then, since, pace] = [performance.now(), real(), n]; };
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
"""
# Both in one task, since on a busy machine a key would be down for long enough to repeat.
NEXT_ROW = """["keydown", "keyup"].forEach(
    (kind) => dispatchEvent(new KeyboardEvent(kind, { code: "ArrowDown", key: "ArrowDown" })))"""
# Keys from outside the page can be so few, on a busy machine, that every step of a song is missed,
# or the cannon is hit before it has fired.
KEEP_PRESSING = """([codes, count]) => {
    const timer = setInterval(() => {
        if (document.querySelectorAll("#matches .match").length >= count) clearInterval(timer);
        else for (const code of codes) for (const kind of ["keydown", "keyup"])
            dispatchEvent(new KeyboardEvent(kind, { code }));
    }, 40);
}"""
# The cabinet runs on the page's timers, so its ticks until then come before this timer.
RUN_FOR = "(ms) => new Promise((resolve) => setTimeout(resolve, ms))"
SOUNDS = """
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...rest) {
        if (this.context instanceof AudioContext) heard.push(this.buffer.getChannelData(0)[1000]);
        start.apply(this, rest);
    };
"""
# Chromium cannot emulate a gamepad, so this stands in for the browser's side of two.
GAMEPADS = """
    const pad = () => ({ axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({})) });
    window.pads = [null, pad(), pad()];
    navigator.getGamepads = () => pads;
"""


@pytest.fixture
def visit(browser):
    phones = []

    def visit(url, **how):
        phones.append(Phone(browser, url, offline=True, **how))
        return phones[-1]

    yield visit
    for phone in phones:
        assert not [
            url for url in phone.requests if not url.startswith(("file:", "blob:", "data:"))
        ]
        phone.close()


def save(phone, folder, *flags):
    """Save the last match, and return what `verify` makes of it, with the digest on show."""
    page, last = phone.page, phone.page.locator("#matches .match").first
    page.get_by_role("button", name="Matches and licences").click()
    digest = last.locator("code").text_content()
    with page.expect_download() as download:
        last.get_by_role("button", name="Save match").click()
    page.locator("#about").get_by_role("button", name="Back to the game").click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    outcome = command("verify", file, "--json", *flags)
    assert outcome.status == 0, outcome.err
    result = json.loads(outcome.out)
    assert result["digest"] == digest
    return result


def press(phone, *keys):
    for key in keys:
        phone.page.keyboard.press(key)


def test_the_arcade_plays_each_game_to_a_score_and_keeps_the_scores(visit, tmp_path):
    options = [f"--set={game}.{it}" for game, (own, _) in GAMES.items() for it in own.split()]
    url = bundle("all", tmp_path / "all.html", "--preset=original", *options)
    phone = visit(url, size=DESKTOP, touch=False, script=HURRY)
    page, matches = phone.page, phone.page.locator("#matches .match")

    for count, (game, (_, keys)) in enumerate(GAMES.items(), 1):
        page.evaluate("hurry(1)")
        if count > 1:
            page.evaluate(NEXT_ROW)
        press(phone, "Space")
        phone.drawn()
        press(phone, "Space")
        page.locator("#choices select").first.wait_for(state="attached")
        if game == "colour_snap":  # for one seed in eight, its usual bot ends with no points
            page.get_by_label("Seat 2").select_option("sharp")
        page.evaluate("hurry(5)")
        if keys:
            page.evaluate(KEEP_PRESSING, [keys.split(), count])
        aims = cycle(["ArrowUp"] * 9 + ["ArrowDown"] * 9)

        def play(count=count, keys=keys, aims=aims, game=game):
            if matches.count() == count:
                return True
            if game == "bow_and_arrow":
                page.keyboard.press(next(aims), delay=20)
            press(phone, *keys.split())
            return False

        wait_until(play, 120)
        page.evaluate("hurry(1)")
        result = save(phone, tmp_path)
        assert result["game"] == game and result["over"] and max(result["scores"]) > 0

        if count < len(GAMES):
            # A late key may have begun a match. The last Escape passes the question of a name.
            phone.until(lambda: press(phone, "Escape") or page.title().startswith("Menu"))
            press(phone, "Escape")
            page.evaluate(RUN_FOR, 100)  # a key in the same tick as that one would be lost

    press(phone, "Escape")
    page.locator("#typing input").wait_for()
    page.evaluate(RUN_FOR, time_of(DEAF_TICKS + 6) / 1000)
    page.locator("#typing input").fill("<b>Zoë")
    press(phone, "Enter")
    phone.until(lambda: "<b>Zo" in page.evaluate("localStorage['duocade/settings.json'] ?? ''"))
    page.reload()
    page.locator("#displays canvas").first.wait_for()
    press(phone, "Space")
    phone.drawn()
    press(phone, "Space")
    assert page.locator('select[data-seat="1"] option').first.text_content() == "<b>Zoë"
    page.get_by_role("link", name="Scores").click()
    phone.until(lambda: "Colors" in phone.text("#tables"))
    best = page.locator("#tables section", has_text="Colors").locator("bdi, .points")
    assert best.all_inner_texts() == ["<b>Zoë", "10"]
    assert page.locator("#tables").locator("a, button").count() == 0  # no bag is kept to replay


def test_an_outside_game_plays_by_touch_with_its_art_and_shows_its_crash(visit, tmp_path):
    game = write_game(tmp_path / "coins")
    url = bundle(game, tmp_path / "coins.html")
    shutil.move(game.parent, moved := tmp_path / "moved")
    phone = visit(url, script=SOUNDS + HURRY)
    assert phone.page.title() == "</title><b>Coins · Duocade"
    dots = phone.dots("matrix", 64, 64)
    assert dots[4, 6, 0] > 200 > dots[5, 7, 0]

    phone.tap("crash")
    traceback = phone.until(lambda: phone.text("#crash pre"))
    assert re.search(r'coins.py", line \d+, in step', traceback)
    assert traceback.endswith(f"ValueError: {HOSTILE}") and str(tmp_path) not in traceback
    assert phone.page.locator("img, b").count() == 0
    phone.page.get_by_role("button", name="Close").tap()

    def take_the_coin():
        if phone.page.locator("#matches .match").count() < 2:
            phone.tap("take" if phone.page.title().startswith("</") else "start")
            phone.page.wait_for_timeout(150)  # the list is told ten times a second
        return phone.page.locator("#matches .match").count() == 2

    wait_until(take_the_coin)
    assert phone.text("#strip .match p").startswith("</title><b>Coins: 7 digest")
    assert save(phone, tmp_path, "--game", moved / game.name)["scores"] == [7]
    phone.until(lambda: pytest.approx(0.5, abs=0.03) in phone.page.evaluate("heard"))

    def loop_for_ever():
        phone.page.evaluate("hurry(10)")
        press(phone, "Enter", "KeyQ")
        return "Stuck: this ran for too long" in phone.text("#crash pre")

    wait_until(loop_for_ever)


def test_an_old_bag_is_verified_and_can_be_beaten_or_taken_over(visit, tmp_path):
    stored = json.loads((OLD / "v1" / "colors.json").read_text())
    phone = visit(bundle(OLD / "v1" / "colors", tmp_path / "bag.html"), size=SIDEWAYS, script=HURRY)
    page = phone.page
    page.locator('[data-verdict="verified"]').wait_for()
    assert phone.text("#proof p") == f"Match verified: score 0 to 10 digest {stored['digest']}"
    page.evaluate("hurry(0.05)")  # so that the replay cannot end first
    page.get_by_role("button", name="Watch", exact=True).tap()
    page.get_by_role("button", name="Take over").tap()
    page.evaluate("hurry(1)")
    page.get_by_role("button", name="red", exact=True).wait_for()
    page.reload()
    page.locator('[data-verdict="verified"]').wait_for()

    page.get_by_role("button", name="Beat it").tap()
    page.get_by_role("button", name="red", exact=True).wait_for()

    def play():
        press(phone, "Enter", "KeyB", "KeyK")
        return page.locator("#matches .match").count() or phone.reads("digits") != "Digits: 00, 00"

    wait_until(play)
    press(phone, "KeyR", "KeyR")
    phone.until(lambda: page.locator("#matches .match").count())
    result = save(phone, tmp_path)
    assert (result["seed"], result["scores"]) == (stored["seed"], [10, 0])
    assert "10 to 0, which beats 0" in phone.text("#matches .match p")


def test_a_games_own_bundle_plays_with_bots_and_with_the_preset_that_is_chosen(visit, tmp_path):
    short = [f"--set={option}" for option in f"{GAMES['colors'][0]} wait_for_start=false".split()]
    url = bundle("colors", tmp_path / "colors.html", "--preset=arcade", "--bot=2=grudger", *short)
    phone = visit(url, size=DESKTOP, touch=False)
    page, matches = phone.page, phone.page.locator("#matches .match")
    for count, preset in enumerate(("arcade", "original"), 1):
        if count > 1:
            page.get_by_label("Preset").select_option(preset)

        def play(count=count):
            return matches.count() == count or press(phone, "KeyB")

        wait_until(play)
        assert save(phone, tmp_path)["over"]
        start = read_match(max(tmp_path.glob("*.zip"), key=os.path.getmtime)).opening.start
        assert (start.options.get("preset", "original"), start.bots[1]) == (preset, "grudger")


def test_a_changed_bag_is_called_a_mismatch(visit, tmp_path):
    entries, _ = bags.journal("bow_and_arrow")
    place = next(n for n, it in enumerate(entries) if isinstance(it.body, Chunk) and it.body.events)
    entries[place] = replace(entries[place], body=Chunk(()))
    phone = visit(bundle(bags.stock_journal(tmp_path / "bag", entries), tmp_path / "bag.html"))
    phone.page.locator('[data-verdict="mismatch"]').wait_for()
    native = command("verify", tmp_path / "bag").out.strip()
    assert "MISMATCH" in native and native.endswith(phone.text("#proof p"))


PROVE_ALL = """
import { startPython } from "bundle/runtime.js";
window.digests = (await startPython()).runPython(`
import json, pickle
from duocade_app.bundle.browser.platform import adapt
adapt()
from duocade_app.bundle.browser.proof import Proof
from duocade_engine.replay.playback import Playback
exec('from numpy import *', {})
for name in %r:
    __import__(name)
proofs = {name: Proof(Playback(it)) for name, it in pickle.load(open("/all", "rb")).items()}
for proof in proofs.values():
    proof.advance(lambda: True)
json.dumps({name: proof.digest or proof.text for name, proof in proofs.items()})`);
"""


def test_every_bag_of_the_earlier_releases_reaches_its_digest(browser, tmp_path):
    """One page proves them all as a bag's bundle does, since each start takes seconds."""
    stored = {str(it.with_suffix("")): json.loads(it.read_text()) for it in OLD.glob("*/*.json")}
    recordings = {name: read_match(OLD / name) for name in stored}
    files = fetched_runtime().files | library_files() | {"/all": pickle.dumps(recordings)}
    script = PROVE_ALL % sorted(COMPILED_MODULES)
    (page_file := tmp_path / "all.html").write_text(document("", files, "", script))
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(page_file.as_uri())
        digests = wait_until(lambda: page.evaluate("window.digests"), 120)
    assert json.loads(digests) == {name: each["digest"] for name, each in stored.items()}
    assert len(stored) >= 12


def test_two_share_a_keyboard_with_a_stick_each_and_a_bag_of_that_game_verifies(visit, tmp_path):
    game = ROOT / "test" / "support" / "two_sticks.py"
    bags.result("run", game, "--bot=1", "--seconds=0.1", "--record", tmp_path / "bag")
    url = bundle(tmp_path / "bag", tmp_path / "dots.html", "--game", game)
    phone = visit(url, size=DESKTOP, touch=False)
    phone.page.locator('[data-verdict="verified"]').wait_for()
    phone.page.get_by_role("button", name="Beat it").click()
    phone.page.locator(".keys").wait_for()
    for key in ("ArrowLeft", "KeyH"):
        phone.page.keyboard.down(key)
    phone.until(lambda: phone.dots("matrix", 64, 64)[32, [0, 63], [0, 1]].min() > 200)
    press(phone, "Space", "KeyK")
    phone.until(lambda: phone.page.locator("#matches .match").count())
    assert save(phone, tmp_path, "--game", game)["scores"] == [0, 63]


def test_each_gamepad_works_its_own_seat_and_keeps_it(visit, tmp_path):
    game = ROOT / "test" / "support" / "two_sticks.py"
    phone = visit(bundle(game, tmp_path / "dots.html"), size=DESKTOP, touch=False, script=GAMEPADS)
    page = phone.page
    page.get_by_label("Seat 2").select_option("")
    page.locator(".keys").wait_for()
    page.evaluate("pads[1].axes[0] = -1; pads[2].axes[0] = 1")
    page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    phone.until(lambda: phone.dots("matrix", 64, 64)[32, [0, 63], [0, 1]].min() > 200)
    page.evaluate("pads[1].buttons[0].pressed = true; pads[1].buttons[12].pressed = true")
    phone.until(lambda: phone.dots("matrix", 64, 64)[32, 0, 0] < 200)
    page.evaluate("pads[1] = null; pads[2].buttons[0].pressed = true")
    phone.until(lambda: page.locator("#matches .match").count())
    assert save(phone, tmp_path, "--game", game)["scores"] == [0, 63]
