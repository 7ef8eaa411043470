"""Seats, secrets and limits, on a simulated clock."""

import json
import random

import pytest

from display_nodes.web.flow_control import MAX_WINDOW
from display_nodes.web.visitor import WATCHER_BYTES_A_SECOND
from duocade_bus import topics
from duocade_engine.messages.cabinet import CabinetCommand
from duocade_engine.messages.game import ReplayCommand, ReplayState
from duocade_engine.messages.inputs import Report
from duocade_kit import Lamps, Seat, Sound
from game_nodes.session.outputs import Outputs
from support.arcade import Arcade
from support.web import HOST_KEY, LCD_BYTES, MATRIX_BYTES, Simulated, state_of


@pytest.fixture
def cabinet():
    return Simulated()


def statuses(page):
    return [seat["status"] for seat in page.latest["seats"]["seats"]]


def test_a_name_is_published_for_its_seat_and_taken_back_on_leaving(cabinet):
    page = cabinet.visit().sit(2, "  Zoe\u0308,\t李 ")
    page.free(2)
    names = [CabinetCommand("name", 2, "Zoë, 李"), CabinetCommand("name", 2, "")]
    assert cabinet.on(topics.COMMAND) == names
    assert page.latest["you"]["seat"] == 0


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "a\x1b[2J", "\ud800"])
def test_a_bad_name_is_refused_with_a_reason(cabinet, name):
    page = cabinet.visit().sit(1, name)
    assert page.latest["refused"]["text"].startswith("A name")
    assert statuses(page) == ["free", "free"]


def test_a_taken_seat_is_refused_and_a_move_frees_the_old_one(cabinet):
    ann, bo = cabinet.visit().sit(1), cabinet.visit().sit(1, "Bo")
    assert bo.latest["refused"]["text"] == "Seat 1 is taken."
    ann.sit(2)
    assert statuses(ann) == ["free", "taken"]


def told(cabinet):
    """Return the changes of name that the cabinet was told of, without the repeats."""
    names, changes = {}, []
    for command in cabinet.on(topics.COMMAND):
        if names.get(command.value) != command.text:
            changes.append((command.value, command.text))
        names[command.value] = command.text
    return changes


def test_as_two_phones_swap_seats_the_cabinet_never_has_one_visitor_in_both(cabinet):
    ann, bo = cabinet.visit().sit(1), cabinet.visit().sit(2, "Bo")
    bo.free(2)
    ann.sit(2)
    bo.sit(1, "Bo")
    assert told(cabinet)[2:] == [(2, ""), (1, ""), (2, "Ann"), (1, "Bo")]


def test_a_phone_that_is_away_for_a_minute_has_left_until_it_comes_back(cabinet):
    bo = cabinet.visit().sit(2, "Bo")
    cabinet.hub.leave(bo.visitor, cabinet.now_us)
    cabinet.hub.heartbeat(cabinet.now_us + 59_000_000)
    assert (told(cabinet), cabinet.on(topics.CONTROLLER_LOST)[-1]) == ([(2, "Bo")], True)
    cabinet.now_us += 60_000_000
    cabinet.hub.heartbeat(cabinet.now_us)
    assert (told(cabinet)[1:], cabinet.on(topics.CONTROLLER_LOST)[-1]) == ([(2, "")], False)
    cabinet.visit(seat_key=bo.latest["you"]["key"])
    assert told(cabinet)[2:] == [(2, "Bo")]


def test_a_game_node_that_starts_later_is_told_who_sits(cabinet):
    cabinet.visit().sit(2, "Bo")
    cabinet.published.clear()
    cabinet.wait(600)
    assert told(cabinet) == [(2, "Bo")]


def test_a_web_node_that_starts_again_frees_the_seats_of_its_last_run():
    cabinet = Simulated(settled=False)
    cabinet.wait(600)
    cabinet.published.clear()  # discovery may have lost these
    cabinet.wait(600)
    assert told(cabinet) == [(1, ""), (2, "")]


def labels(page):
    return [seat["label"] for seat in page.latest["seats"]["seats"]]


def test_during_a_match_each_seat_is_labelled_as_the_cabinet_has_it(cabinet):
    cabinet.show(topics.SEATS, (Seat("Ann"), Seat(kind="bot:bully")))
    page = cabinet.visit()
    assert labels(page) == ["Ann", "Bot"]
    assert labels(page.sit(2, "Bob")) == ["Ann", "Bot, then Bob"]
    for seats, expected in [
        ((Seat(), Seat("Red")), ["Free", "Red"]),
        ((Seat(kind="node:agent"), Seat()), ["Node", "Bob"]),
    ]:
        cabinet.show(topics.SEATS, seats)
        cabinet.wait(100)
        assert labels(page) == expected
    cabinet.play("colors", over=True)
    cabinet.wait(100)
    assert labels(page) == ["Free", "Bob"]


def test_a_bots_match_does_not_wait_for_the_visitor_who_is_next_in_its_seat(cabinet):
    cabinet.show(topics.SEATS, (Seat(kind="bot:bully"), Seat()))
    cabinet.hub.leave(cabinet.visit().sit(1).visitor, cabinet.now_us)
    assert cabinet.on(topics.CONTROLLER_LOST) == []


def test_the_visitors_have_left_once_the_page_is_no_longer_served(cabinet):
    cabinet.visit().sit(2, "Bo")
    cabinet.hub.close(cabinet.now_us)
    assert told(cabinet) == [(2, "Bo"), (2, "")]


def banners(page):
    results = [json.loads(each) for each in page.messages if '"kind":"result"' in str(each)]
    return [result["text"] for result in results if result["text"]]


@pytest.mark.parametrize("seats_first", [False, True])
@pytest.mark.parametrize(
    ("played", "length", "banner"),
    [
        (Seat("Cy"), 0, "Cy wins: 0 to 12.5"),
        (Seat(), 0, "Player 2 wins: 0 to 12.5"),
        (Seat(kind="bot:bully"), 0, "Player 2 (bot) wins: 0 to 12.5"),
        (Seat("Cy"), 600, "Replay. Cy won: 0 to 12.5"),
    ],
)
def test_the_banner_names_whoever_played_in_either_order_of_topics(
    cabinet, played, length, banner, seats_first
):
    bob = cabinet.visit().sit(2, "Bob")
    cabinet.show(topics.REPLAY_STATE, ReplayState(0, length, 1.0, False))
    over = state_of("colors", over=True, scores=(0.0, 12.5), winner=2)
    for seat, state in ((Seat("Bob"), state_of("colors")), (played, over)) * 2:
        news = [(topics.GAME_STATE, state), (topics.SEATS, (Seat(), seat))]
        for topic, value in reversed(news) if seats_first else news:
            cabinet.show(topic, value)
            cabinet.wait(70)
        cabinet.wait(190)
    assert banners(bob) == [banner] * 2


def test_a_page_works_only_its_own_seats_controls(cabinet):
    ann, bo, watcher = cabinet.visit().sit(1), cabinet.visit().sit(2), cabinet.visit()
    everything = {"p1_a": 1, "p2_b": 1, "start": 1, "dial": 7, "dip": 3}
    watcher.hold(**everything)
    assert cabinet.held() == cabinet.held("web/2") == {}
    ann.hold(**everything)
    bo.hold(**everything)
    assert cabinet.held() == {"p1_a": 1, "start": 1, "dial": 7, "dip": 3}
    assert cabinet.held("web/2") == {"p2_b": 1, "start": 1}
    assert set(bo.latest["game"]["controls"]) == {"p2_a", "p2_b", "start", "pause", "reset", "menu"}


def test_seat_2_cannot_disturb_a_game_for_one():
    cabinet = Simulated("space_invaders")
    bo = cabinet.visit().sit(2)
    bo.hold("x", reset=1)
    cabinet.hub.leave(bo.visitor, cabinet.now_us)
    assert not any(report.values or report.text for report in cabinet.on(topics.BUTTONS))
    assert cabinet.on(topics.CONTROLLER_LOST) == []


def test_a_served_bag_is_steered_by_the_host_alone():
    cabinet = Simulated(host_steers=True)
    cabinet.visit().sit(1).ask("steer", action="take_over", seconds=0)
    cabinet.visit(host_key=HOST_KEY).ask("steer", action="pause", seconds=0)
    assert cabinet.on(topics.REPLAY_COMMAND) == [ReplayCommand("pause")]


def test_only_the_host_frees_another_seat(cabinet):
    ann, bo = cabinet.visit().sit(1), cabinet.visit(host_key="a guess").sit(2)
    ann.hold(p1_a=1)
    bo.free(1)
    assert statuses(bo) == ["taken", "taken"]
    key = ann.latest["you"]["key"]
    cabinet.visit(host_key=HOST_KEY).free(1)
    assert (ann.latest["you"]["seat"], cabinet.held()) == (0, {})
    assert cabinet.visit(seat_key=key).latest["you"]["seat"] == 0


def test_a_silent_phone_lets_go_and_the_match_waits_until_it_is_heard_again(cabinet):
    ann = cabinet.visit().sit(1)
    ann.hold(p1_a=1, stick_x=0)
    ann.asleep = True
    cabinet.wait(900)
    assert cabinet.held() and not cabinet.on(topics.CONTROLLER_LOST)
    ann.hold(p1_b=1)  # it is stuck on the way
    cabinet.wait(1500)
    assert cabinet.held() == {}
    assert set(cabinet.on(topics.CONTROLLER_LOST)) == {True}
    ann.asleep = False
    cabinet.wait(1)
    assert cabinet.on(topics.CONTROLLER_LOST)[-1] is False
    assert not any("p1_b" in report.values for report in cabinet.on(topics.BUTTONS))


def test_a_seat_is_kept_for_its_key_and_after_a_minute_anyone_may_have_it(cabinet):
    ann = cabinet.visit().sit(1)
    cabinet.hub.leave(ann.visitor, cabinet.now_us)
    bo = cabinet.visit().sit(1, "Bo")
    assert (statuses(bo), bo.latest["seats"]["missed"]) == (["away", "free"], [1])
    back = cabinet.visit(seat_key=ann.latest["you"]["key"])
    assert back.latest["you"]["seat"] == 1
    assert cabinet.on(topics.CONTROLLER_LOST)[-1] is False

    cabinet.hub.leave(back.visitor, cabinet.now_us)
    cabinet.now_us += 60_000_000
    assert bo.sit(1, "Bo").latest["you"]["seat"] == 1
    assert cabinet.on(topics.CONTROLLER_LOST)[-2:] == [True, False]


def test_another_tab_of_the_same_browser_gets_the_seat_only_while_it_is_away(cabinet):
    ann = cabinet.visit().sit(1)
    key = ann.latest["you"]["key"]
    assert cabinet.visit(browser_key=key).latest["you"]["seat"] == 0
    cabinet.hub.leave(ann.visitor, cabinet.now_us)
    assert cabinet.visit(browser_key=key).latest["you"]["seat"] == 1


@pytest.mark.parametrize("later", [{"match_id": "second"}, {"match_id": ""}, {"over": True}])
def test_only_the_match_that_lost_its_player_waits(cabinet, later):
    cabinet.hub.leave(cabinet.visit().sit(1).visitor, cabinet.now_us)
    cabinet.show(topics.GAME_STATE, state_of("colors", **later))
    cabinet.wait(300)
    assert cabinet.on(topics.CONTROLLER_LOST) == [True, False]


def test_a_stall_of_the_server_is_not_a_silence_of_the_phone(cabinet):
    ann = cabinet.visit().sit(1)
    ann.hold(p1_a=1)
    cabinet.hub.heartbeat(cabinet.now_us + 3_000_000)
    assert cabinet.held() == {"p1_a": 1}


def test_with_no_player_it_is_no_sign_of_life_from_a_controller(cabinet):
    cabinet.visit()
    cabinet.published.clear()
    cabinet.wait(300)
    assert cabinet.published == []


def test_a_replay_is_steered_by_players_and_not_by_watchers(cabinet):
    cabinet.show(topics.REPLAY_STATE, ReplayState(0, 600, 1.0, False))
    cabinet.visit().ask("steer", action="pause", seconds=0)
    cabinet.visit().sit(1).ask("steer", action="seek", seconds=4)
    assert cabinet.on(topics.REPLAY_COMMAND) == [ReplayCommand("seek", 4)]


@pytest.mark.parametrize("seat", [1, 2, 0])
def test_whoever_may_steer_a_replay_may_leave_it_and_a_late_tap_leaves_no_match(seat):
    cabinet = Simulated("space_invaders")
    page = cabinet.visit().sit(seat) if seat else cabinet.visit(host_key=HOST_KEY)
    for length in (600, 0):
        cabinet.show(topics.REPLAY_STATE, ReplayState(0, length, 1.0, False))
        page.ask("steer", action="back", seconds=0)
    assert [each.values for each in cabinet.on(topics.BUTTONS) if each.values] == [{"menu": 1}]
    assert cabinet.held() == cabinet.held("web/2") == {}


def test_a_press_that_was_on_its_way_as_a_replay_began_is_dropped(cabinet):
    page = cabinet.visit().sit(1)
    cabinet.show(topics.REPLAY_STATE, ReplayState(0, 600, 1.0, False))
    page.hold(p1_a=1)
    assert cabinet.held() == {}


@pytest.mark.parametrize("button", ["menu", "reset"])
def test_in_mid_play_leaving_only_pauses_again_once_the_match_has_gone_on(cabinet, button):
    page = cabinet.visit().sit(1)
    for paused, pressed in (("", button), ("player", "pause"), ("", button), ("player", button)):
        cabinet.play("colors", paused=paused)
        page.hold(**{pressed: 1})
        page.hold()
    pressed = [name for report in cabinet.on(topics.BUTTONS) for name in report.values]
    assert pressed == ["pause", "pause", "pause", button]


@pytest.mark.parametrize(
    "option",
    ["lamps=both", "lamps=private", "view=matrix lamps=private", "simultaneous=true lamps=private"],
)
def test_other_pages_get_the_same_bytes_whichever_card_is_chosen(option):
    def sent_for(card):
        cabinet, arcade = Simulated(), Arcade("colors", options=option.split())
        pages = [cabinet.visit().sit(1), cabinet.visit().sit(2, "Bo"), cabinet.visit()]
        heard = dict(cabinet.listeners())
        host = type("Host", (), {"publish": lambda topic, it: topic in heard and heard[topic](it)})
        outputs = Outputs(host, arcade.resources, silent=False)
        pages[0].hold(**{card: 1})
        arcade.set(**{card: 1})
        assert list(arcade.rules.waiting) == [2]
        outputs.draw(arcade.cabinet)
        outputs.report(arcade.cabinet, 0)
        cabinet.wait(5)
        arcade.close()
        return [[each for each in page.messages if '"key"' not in str(each)] for page in pages]

    green, red = sent_for("p1_a"), sent_for("p1_b")
    assert green[1:] == red[1:]
    assert (green[0] != red[0]) == ("private" in option and "matrix" not in option)


@pytest.mark.parametrize("chosen_on_a_page", [False, True])
def test_taking_a_seat_does_not_show_the_card_that_was_chosen_there(cabinet, chosen_on_a_page):
    if chosen_on_a_page:
        ann = cabinet.visit().sit(1)
        ann.hold(p1_b=1)
        cabinet.show(topics.LAMPS, Lamps(p1_red=True))
        ann.free(1)
    else:
        cabinet.show(topics.LAMPS, Lamps(p1_red=True))
    bo = cabinet.visit().sit(2, "Bo").sit(1, "Bo")
    bo.hold(p1_a=1)
    cabinet.show(topics.LAMPS, Lamps(red=1, p1_red=True))
    cabinet.wait(1)
    assert bo.latest["you"]["seat"] == 1
    assert not any('"p1_green":false' in str(each) for each in bo.messages)


def cabinet_chooses_red(cabinet, seat=1):
    cabinet.show(topics.BUTTONS, Report({f"p{seat}_b": 1}, source="buttons"))
    cabinet.show(topics.LAMPS, Lamps(**{f"p{seat}_red": True}))
    cabinet.wait(1)


def sees_card(page, seat=1):
    return not page.latest["lamps"][f"p{seat}_green"]


def test_a_tap_in_a_pause_does_not_show_the_card_that_is_chosen_after_it(cabinet):
    page = cabinet.visit().sit(1)
    cabinet.show(topics.GAME_STATE, state_of("colors", paused="player"))
    page.hold(p1_a=1)
    cabinet.show(topics.GAME_STATE, state_of("colors"))
    cabinet.show(topics.LAMPS, Lamps(p1_red=True))
    cabinet.wait(1)
    assert not sees_card(page)


@pytest.mark.parametrize("before", [{"phase": "opening"}, {"match_id": "earlier"}])
def test_a_tap_on_an_earlier_screen_does_not_show_the_card(before):
    cabinet = Simulated()
    cabinet.play("colors", **before)
    page = cabinet.visit().sit(1)
    page.hold(p1_a=1)
    cabinet.play("colors")
    cabinet.show(topics.LAMPS, Lamps(p1_red=True))
    cabinet.wait(1)
    assert not sees_card(page)


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("page_first", [False, True])
def test_a_page_never_sees_a_card_that_another_source_may_have_chosen(cabinet, seat, page_first):
    page = cabinet.visit().sit(seat)
    if not page_first:
        cabinet.show(topics.BUTTONS, Report({f"p{seat}_b": 1}, source="buttons"))
    page.hold(**{f"p{seat}_a": 1})
    if page_first:
        cabinet.show(topics.BUTTONS, Report({f"p{seat}_b": 1}, source="buttons"))
    cabinet.show(topics.LAMPS, Lamps(**{f"p{seat}_red": True}))
    cabinet.wait(1)
    assert not sees_card(page, seat)


def test_a_page_sees_its_own_card_in_the_round_after_one_that_the_cabinet_played(cabinet):
    page = cabinet.visit().sit(1)
    cabinet_chooses_red(cabinet)
    cabinet.show(topics.LAMPS, Lamps())
    page.hold(p1_b=1)
    cabinet.show(topics.BUTTONS, cabinet.on(topics.BUTTONS)[-1])
    cabinet.show(topics.LAMPS, Lamps(p1_red=True))
    cabinet.show(topics.GAME_STATE, state_of("colors", paused="player"))
    cabinet.wait(1)
    assert sees_card(page)


def test_revealed_lamps_are_shown_to_all(cabinet):
    cabinet.show(topics.LAMPS, Lamps(p1_red=True, p2_green=True))
    lamps = cabinet.visit().latest["lamps"]
    assert [name for name, lit in lamps.items() if lit is True] == ["p1_red", "p2_green"]


def test_sounds_go_only_to_pages_that_listen(cabinet):
    quiet, loud = cabinet.visit(), cabinet.visit()
    loud.ask("listen", on=True)
    cabinet.show(topics.EFFECT, Sound("a/b", length=0.5))
    cabinet.wait(1)
    assert loud.latest["effect"]["sound"]["frames"] == 11_025
    assert "effect" not in quiet.latest


def _input(**changes):
    return json.dumps({"kind": "input", "time": 1, "values": {}, "text": "", **changes})


@pytest.mark.parametrize(
    "text",
    [
        *("", "[]", "7", "null", "[" * 1000, '{"kind": []}', '{"kind": "sit"}'),
        '{"kind": "sit", "seat": true, "name": "x"}',
        '{"kind": "free", "seat": 3, "sitting": 0}',
        '{"kind": "steer", "action": "format", "seconds": 0}',
        *(_input(time=time) for time in (float("nan"), 1e300, "1", None)),
        *(_input(values=each) for each in ([], {"link_lost": 1}, {"dial": 4096}, {"p1_a": 1.0})),
        *(_input(text=text) for text in ("\0", "\udc00", "x" * 65, 5)),
    ],
    ids=lambda text: text[:70],
)
def test_a_malformed_message_drops_its_sender_alone(cabinet, text):
    ann, bo = cabinet.visit().sit(1), cabinet.visit().sit(2)
    cabinet.hub.receive(ann.visitor, text, cabinet.now_us)
    assert (ann.visitor.dropped, cabinet.hub.visitors) == ("malformed", [bo.visitor])


def test_a_pong_that_nobody_asked_for_is_malformed(cabinet):
    page = cabinet.visit()
    cabinet.wait(50)
    page.ask("pong", time=0)
    assert page.visitor.dropped == "malformed"


def test_a_clock_that_keeps_jumping_earns_no_endless_pings_to_answer(cabinet):
    hub, now_us = cabinet.hub, cabinet.now_us
    visitor = hub.join(now_us)
    for hour in range(20):
        hub.outgoing(visitor, now_us)
        hub.receive(visitor, json.dumps({"kind": "pong", "time": hour * 3_600_000}), now_us)
    assert visitor.dropped == "malformed"


@pytest.mark.parametrize(
    "request_",
    [
        {"kind": "sit", "seat": 2, "name": "Ann"},
        {"kind": "steer", "action": "seek", "seconds": 1},
        {"kind": "input", "time": 0, "values": {}, "text": "x" * 64},
    ],
    ids=lambda request: request["kind"],
)
def test_what_costs_the_cabinet_more_than_a_press_is_a_flood_sooner(cabinet, request_):
    ann = cabinet.visit().sit(1)
    for _ in range(25):
        ann.ask(**request_)
    assert ann.visitor.dropped == "flooding"


def test_a_busy_thumb_is_no_flood_and_a_flood_is_dropped(cabinet):
    ann = cabinet.visit().sit(1)
    for n in range(600):
        ann.hold(dial=n)
        cabinet.wait(7)
    assert not ann.visitor.dropped
    for n in range(600):
        ann.hold(dial=n)
    assert ann.visitor.dropped == "flooding"


def test_a_full_cabinet_still_has_room_for_a_returning_player_and_the_host():
    cabinet = Simulated(max_visitors=2)
    key = cabinet.visit().sit(1).latest["you"]["key"]
    cabinet.visit()
    assert cabinet.visit().visitor.dropped == "full"
    assert cabinet.visit(seat_key=key).latest["you"]["seat"] == 1
    assert cabinet.visit(host_key=HOST_KEY).latest["you"]["host"]


def show_numbered_frames(cabinet, count, fill=bytes):
    for number in range(count):
        cabinet.show(topics.MATRIX, number.to_bytes(3, "big") + fill(MATRIX_BYTES - 3))
        cabinet.wait(16)
        yield number


def number_on(page):
    return int.from_bytes(page.pictures[0][:3], "big")


def test_a_slow_page_skips_to_the_newest_frame_and_a_distant_one_gets_all(cabinet):
    slow, distant = cabinet.visit(reading_us=200_000), cabinet.visit(delay_us=lambda: 80_000)
    seen = [(n - number_on(slow), number_on(distant)) for n in show_numbered_frames(cabinet, 400)]
    assert max(behind for behind, _ in seen[200:]) < 45  # a queue would be 180 to 370 long
    assert len({number for _, number in seen[200:]}) == 200


def test_a_page_that_is_behind_still_learns_why_it_was_refused(cabinet):
    cabinet.visit().sit(1)
    behind = cabinet.visit()
    cabinet.wait(50)
    behind.asleep = True
    list(show_numbered_frames(cabinet, 20))
    behind.asleep = False
    assert behind.sit(1, "Bo").latest["refused"]["text"] == "Seat 1 is taken."


def test_a_stalled_page_is_sent_little_and_then_dropped(cabinet):
    stalled = cabinet.visit()
    list(show_numbered_frames(cabinet, 100))
    stalled.asleep, before = True, len(stalled.messages)
    list(show_numbered_frames(cabinet, 700))
    assert stalled.visitor.dropped == "stalled"
    stalled.asleep = False
    stalled.exchange()
    assert sum(isinstance(each, bytes) for each in stalled.messages[before:]) <= MAX_WINDOW


def test_however_busy_the_picture_a_watcher_has_a_budget(cabinet):
    watcher = cabinet.visit()
    list(show_numbered_frames(cabinet, 300, random.Random(1).randbytes))
    assert 4 < sum(map(len, watcher.messages)) / WATCHER_BYTES_A_SECOND < 7  # in 4.8 s


def test_pictures_arrive_exactly(cabinet):
    page, dice = cabinet.visit().sit(1), random.Random(1)
    pictures = [bytearray(MATRIX_BYTES), bytearray(LCD_BYTES)]
    for _ in range(40):
        for picture, topic in zip(pictures, (topics.MATRIX, topics.LCD), strict=True):
            for _ in range(dice.randrange(5)):
                at, length = dice.randrange(len(picture) - 500), dice.randrange(500)
                picture[at : at + length] = dice.choice((b"\0", b"\x07", b"\xff")) * length
            cabinet.show(topic, bytes(picture))
        cabinet.wait(2)
        assert page.pictures == pictures
