"""Every game, played by touch in real Chromium through the whole graph."""

import itertools
import math
import re
import time
import zipfile

import pytest

from duocade_bus import topics
from duocade_engine.storage.scores.store import ScoreStore
from support.browser import AN_HOUR_AHEAD, SIDEWAYS, Phone, urls_of
from support.command import command
from support.duel import DUEL, PUSHED, check_bag, play_duel, watch_sticks
from support.processes import wait_until
from support.web import Relay


@pytest.fixture
def serve(duocade):
    def serve(game, *options):
        options = [f"--set={each}" for each in options]
        process = duocade("play", game, "--headless", "--seed=3", "--web", "0", *options)
        return process, urls_of(process)[0]

    return serve


def wait_for_names(player, *names):
    """Wait until the game has begun, and knows who sits. A press could overtake a name."""
    seats = player.record(topics.SEATS)
    player.wait_until(lambda: seats and tuple(seat.name for seat in seats[-1]) == names)


def finish(process, *phones):
    """Stop the cabinet, verify every score's bag, and give each name's best."""
    for phone in phones:
        phone.close()
    process.interrupt()
    scores = sorted(ScoreStore().scores(), key=lambda score: score.points)
    assert command("verify", *(score.bag for score in scores)).status == 0
    return {score.name: score.points for score in scores}


def shoot_until_scored(phone, player, slider, button, places, *, enough=math.inf):
    """Steer with one thumb and fire with the other, until a match ends with points."""
    start, fire = phone.place("start"), phone.place(button)
    aims = itertools.cycle([phone.place(slider, *place, role="slider") for place in places])

    def has_scored():
        state = player.state
        if state.over and state.scores[0] > 0:
            return state.scores[0]
        if state.scores[0] >= enough:  # now wait to be hit
            return False
        phone.down(next(aims), 0)
        phone.down(start if state.over or state.phase == "opening" else fire, 1)
        phone.up(1)
        phone.drawn()
        return False

    return wait_until(has_scored, 120)


def test_bow_and_arrow(browser, serve, player):
    process, url = serve("bow_and_arrow", "speed=200", "arrow_speed=8", "refill_lives=false")
    phone = Phone(browser, url).sit(1, "Ann")
    score = shoot_until_scored(phone, player, "move", "shoot", [(0.5, 0.1)] * 3 + [(0.5, 0.9)] * 3)
    assert {0, 4095} <= {state.controls.get("stick_y") for state in player.states}
    assert finish(process, phone) == {"Ann": score}


def test_space_invaders(browser, serve, player):
    process, url = serve(
        "space_invaders",
        "fire_rate=1000",
        "aimed_fire=100",
        "shot_speed=120",
        "bomb_speed=50",
        "speed=300",
    )
    phone = Phone(browser, url, size=SIDEWAYS).sit(1, "Ann")
    score = shoot_until_scored(phone, player, "move", "fire", [(0.4, 0.4), (0.5, 0.4)], enough=1)
    assert len({state.controls["dial"] for state in player.states}) > 1
    assert finish(process, phone) == {"Ann": score}


def test_pump_it_up(browser, serve, player, tmp_path):
    song = tmp_path / "jumps.csv"  # two steps, each on both upper panels
    song.write_text("note,duration,p1,p2\n20,8,8,0\n20,8,8,0\n0,1,0,0\n4,1,0,0\n20,1,255,255\n")
    process, url = serve("pump_it_up", f"song={song}")
    phone = Phone(browser, url).sit(1, "Ann")
    panels = phone.place("up-left", 0.3, 0.3), phone.place("up-right", 0.7, 0.3)

    def dance():
        state = player.state
        if state.over and state.scores[0]:
            return True
        if state.over:  # the song began before the page was open
            phone.tap("start")  # repeated taps on the centre would keep the result up
            return False
        for finger, panel in enumerate(panels):
            phone.down(panel, finger)
        for finger in range(2):
            phone.up(finger)
        return False

    wait_until(dance, 60)
    assert finish(process, phone)["Ann"] > 0


def test_two_pages_play_colors_and_then_fetch_the_film_and_the_bag(
    browser, serve, duocade, player, tmp_path
):
    process, url = serve("colors", "rounds=1", "reveal_seconds=0.2", "lamps=private")
    ann, bo = Phone(browser, url).sit(1, "Ann"), Phone(browser, url, size=SIDEWAYS).sit(2, "Bo")
    wait_for_names(player, "Ann", "Bo")
    ann.tap("red")
    ann.until(lambda: ann.reads("seat_lamps") == "Player 1: red. Player 2: dark")
    bo.until(lambda: bo.reads("seat_lamps") == "Player 1: green and red. Player 2: dark")
    asked = player.state.tick  # a press that beats its own prompt is out of turn
    player.wait_until(lambda: player.state.tick > asked + 2)
    bo.tap("green")
    player.wait_for(over=True)
    bo.until(lambda: bo.reads("digits") == "Digits: 10, 00")

    wait_until(lambda: any(score.bag for score in ScoreStore().scores()))
    bo.page.get_by_role("link", name="Scores").tap()
    with bo.page.expect_download() as download:
        bo.page.get_by_role("link", name="Bag of Ann's 10").tap()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "got")
    assert command("verify", tmp_path / "got").status == 0
    bo.page.get_by_role("button", name="Replay of Ann's 10").tap()
    bo.until(lambda: bo.page.locator(".film img").evaluate("it => it.naturalWidth"))
    download.value.save_as(archive := tmp_path / download.value.suggested_filename)
    assert finish(process, ann, bo) == {"Ann": 10, "Bo": 0}
    replayed = duocade("replay", archive, "--headless", "--speed", 10, "--json").result()
    assert replayed["scores"] == [10, 0]


def test_two_pages_play_snap_and_the_earlier_press_wins_over_a_slow_link(browser, serve, player):
    process, url = serve("colour_snap", "rounds=1", "level=1")
    with Relay(url, 0.08) as slow:
        ann = Phone(browser, slow.url, script=AN_HOUR_AHEAD).sit(1, "Ann")
        bo = Phone(browser, url).sit(2, "Bo")
        buttons = ann.place("blue snap"), bo.place("red snap")
        lamps = player.record(topics.LAMPS)
        wait_for_names(player, "Ann", "Bo")
        ann.tap("start")

        def repeated():
            colours = [each for each in lamps if each.red or each.green or each.blue]
            return len(colours) > 1 and colours[-1] == colours[-2]

        player.wait_until(repeated, timeout=60)
        moment = time.time()
        ann.down(buttons[0], timestamp=moment)
        bo.down(buttons[1], timestamp=moment + 0.02)
        ann.up()
        bo.up()
        player.wait_for(over=True)
        assert int(ann.text("#delay").removesuffix(" ms")) >= 160
        assert finish(process, ann, bo) == {"Ann": 1, "Bo": 0}


def test_a_served_replay_waits_for_the_host_and_stays_after_its_end(duocade, browser, tmp_path):
    bots = ("--bot", "1", "--bot", "2", "--set", "rounds=99", "--seconds", "100")
    command("run", "colors", *bots, "--record", tmp_path / "bag")
    process = duocade("replay", tmp_path / "bag", "--headless", "--web", "0")
    url, host_url = urls_of(process)
    guest, host = Phone(browser, url).sit(1, "Ann", has_controls=False), Phone(browser, host_url)
    guest.until(lambda: re.fullmatch(r"0:00 / .*, paused", guest.text("#clock")))
    assert guest.page.get_by_role("button", name="Take over").is_hidden()
    host.page.get_by_label("Position").fill("60")
    guest.until(lambda: guest.text("#clock").startswith("1:00"))
    guest.until(lambda: guest.reads("digits") != "Digits: 00, 00")
    host.page.get_by_label("Position").fill("99")
    host.until(lambda: host.text("#clock").startswith("1:39"))
    host.page.get_by_role("button", name="Play").tap()
    wait_until(lambda: "replayed" in process.err)
    host.page.get_by_label("Position").fill("10")
    guest.until(lambda: guest.text("#clock").startswith("0:1"))
    guest.close()
    host.close()
    process.interrupt()


def test_two_phones_each_have_a_stick(browser, duocade, player, tmp_path):
    sticks, bag = watch_sticks(player), tmp_path / "bag"
    process = duocade(
        "play", DUEL, "--set=hits=1", "--headless", "--web=0", "--json", "--record", bag
    )
    url = urls_of(process)[0]
    ann, bo = Phone(browser, url).sit(1, "Ann"), Phone(browser, url).sit(2, "Bo")
    wait_until(lambda: player.state.phase == "playing" or ann.tap("start"))

    def drive_and_fire(phone, x, y):
        well = phone.page.locator(".stick .well").bounding_box()
        phone.down((well["x"] + x * well["width"], well["y"] + y * well["height"]), 0)
        phone.down(phone.place("fire"), 1)

    play_duel(player, lambda: drive_and_fire(ann, 0.82, 0.18), lambda: drive_and_fire(bo, 0.5, 0.1))
    assert sticks() == PUSHED
    ann.close()
    bo.close()
    check_bag(process, bag)
