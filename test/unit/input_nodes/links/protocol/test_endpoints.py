"""Both ends, over the emulated radios, on a simulated clock."""

import random

import pytest

from duocade_kit import BUTTONS, Event
from input_nodes.links.protocol import packets
from input_nodes.links.protocol.receiver import NO_SIGNAL, UNHEARD
from support.radio import MS, SECOND, Link


@pytest.mark.parametrize("baud", [115200, 9600])
def test_a_thousand_taps_arrive_once_each_and_in_order_over_a_bad_radio(baud):
    link = Link(baud, loss_percent=20, duplicate_percent=10, jitter_us=80 * MS).up()
    chance, wanted = random.Random(5), []
    for _ in range(1000):
        button = chance.choice(BUTTONS)
        link.tap(button, held=chance.randrange(60 * MS))
        link.wait(chance.randrange(160 * MS))
        wanted += [(button, 1), (button, 0)]
    link.wait(2 * SECOND)
    assert link.moves == wanted
    assert link.values == {}
    stamps = [event.stamp_us for event in link.events]
    assert stamps == sorted(stamps)


def test_every_kind_of_control_crosses():
    link = Link().up()
    everything = dict.fromkeys(BUTTONS, 1) | {"stick_x": 0, "stick_y": 4095, "dial": 7, "dip": 255}
    link.set(**everything)
    typed = "Añ한\U0010ffff\b\0~" * 32
    link.put(*(Event("text", ord(character), link.now) for character in typed))
    link.wait(SECOND)
    assert link.values == everything
    assert "".join(report.text for report in link.reports) == typed
    assert max(len(packet) for _, packet in link.controller.sent) == 64


def test_a_press_goes_out_at_once_even_while_the_stick_fills_the_link():
    link = Link().up()
    for step in range(200):
        link.set(stick_x=step)
        link.wait(5 * MS)
    link.until(lambda: link.controller.sent[-1][0] == link.now)
    link.wait(5 * MS)
    link.set(stick_x=4000)
    link.set(p1_a=1)
    took = link.until(lambda: "p1_a" in link.values)
    assert took == pytest.approx(link.air.faults.press_delay_us(), abs=500)
    assert link.moves[-2:] == [("stick_x", 4000), ("p1_a", 1)]


@pytest.mark.parametrize(("baud", "rate"), [(9600, 20), (115200, 50)])
def test_axes_send_only_their_latest_value_at_a_rate_that_the_line_can_carry(baud, rate):
    link = Link(baud, jitter_us=60 * MS).up()
    link.controller.sent.clear()
    for step in range(4000):
        link.set(dial=step)
        link.wait(MS)
    assert 4 * rate - 4 <= len(link.controller.sent) <= 4 * rate + 1
    assert link.until(lambda: link.values["dial"] == 3999) < 200 * MS
    seen = [value for _, value in link.moves]
    assert seen == sorted(seen)


def test_two_dancers_at_9600_baud_build_no_queue():
    link, waits = Link(9600).up(), []
    for step in range(200):
        link.set(**{BUTTONS[6 + step // 2 % 5]: 1 - step % 2})
        link.wait(10 * MS)
        link.set(**{BUTTONS[13 + step // 2 % 5]: 1 - step % 2})
        link.wait(52 * MS)
        waits.append(2 * (step + 1) - len(link.events))
    assert max(waits) <= 8  # edges still on their way, at 32 a second


@pytest.mark.parametrize("baud", [115200, 9600])
def test_stamps_are_placed_on_the_displays_clock_though_the_controllers_wraps(baud):
    link = Link(baud, clock=lambda now: now + 2**32 - 2 * SECOND, loss_percent=10).up()
    link.wait(SECOND)
    moments = []
    for _ in range(20):
        moments += [link.now, link.now + 30 * MS]
        link.tap("p1_a")
        link.wait(170 * MS)
    link.wait(SECOND)
    assert [event.stamp_us for event in link.events] == pytest.approx(moments, abs=2 * MS)


def test_a_tie_stays_a_tie_and_a_microsecond_still_decides():
    link = Link(jitter_us=30 * MS, loss_percent=20).up()
    for gap in (0, 1) * 20:
        now = link.now
        link.put(Event("p2_a", 1, now))
        link.wait(8 * MS)
        link.put(Event("p1_a", 1, now + gap))
        link.until(lambda: len(link.values) == 2)
        first, second = link.events[-2:]
        assert (first.control, second.stamp_us > first.stamp_us) == ("p2_a", bool(gap))
        link.set(p1_a=0, p2_a=0)
        link.until(lambda: not link.values)


def test_a_tap_of_no_length_arrives():
    link = Link().up()
    link.put(*(Event("start", value, link.now) for value in (1, 0, 1, 0)))
    link.wait(SECOND)
    assert link.moves == [("start", 1), ("start", 0)] * 2


def test_a_short_outage_loses_nothing():
    link = Link().up()
    link.air.in_range = False
    for _ in range(10):
        link.tap("p1_a")
        link.wait(30 * MS)
    link.air.in_range = True
    link.wait(SECOND)
    assert link.moves == [("p1_a", 1), ("p1_a", 0)] * 10
    assert link.display.status.retries == link.controller.status.retries > 0


def test_a_second_of_silence_lets_go_and_what_was_pressed_meanwhile_is_stale():
    link = Link().up()
    link.set(p1_a=1, p1_b=1)
    link.until(lambda: link.values)
    link.air.in_range = False
    assert link.until(lambda: not link.values) == pytest.approx(SECOND, abs=MS)
    assert link.display.status.reason == NO_SIGNAL
    link.tap("reset")
    link.set(p1_b=0)
    link.events.clear()
    link.air.in_range = True
    link.up().wait(SECOND)
    assert link.moves == [("p1_a", 1)]


def test_a_restarted_display_learns_what_is_held_and_repeats_no_press():
    link = Link().up()
    link.set(dip=5, p2_c=1)
    link.controller.deaf = True
    link.tap("pause")
    link.wait(100 * MS)
    link.reports.clear()
    link.events.clear()
    link.restart_display()
    link.controller.deaf = False
    link.wait(SECOND)
    assert link.moves == [("dip", 5), ("p2_c", 1)]


def test_a_restarted_controller_leaves_no_button_down_and_its_old_packets_mean_nothing():
    link = Link().up()
    link.set(p1_a=1)
    link.wait(300 * MS)
    old = [packet for _, packet in link.controller.sent]
    link.restart_controller()
    link.up().tap("p2_a")
    for packet in old:
        link.display.end.receive(packet, link.now)
    link.wait(SECOND)
    assert link.moves == [("p1_a", 1), ("p1_a", 0), ("p2_a", 1), ("p2_a", 0)]


def test_first_presses_wait_ten_seconds_for_the_display():
    link = Link()
    link.air.in_range = False
    link.tap("menu")
    link.wait(8 * SECOND)
    link.tap("start")
    link.wait(4 * SECOND)
    link.air.in_range = True
    link.up().wait(SECOND)
    assert link.moves == [("start", 1), ("start", 0)]


def test_a_link_that_works_one_way_only_is_down_and_says_so():
    link = Link().up()
    link.controller.deaf = True
    link.wait(6 * SECOND)
    assert not link.controller.status.up
    assert link.display.status.reason == UNHEARD
    link.controller.deaf = False
    link.up()


def test_a_flood_of_presses_is_cut_short_and_leaves_no_button_down():
    link = Link().up()
    for step in range(5000):
        link.put(Event("p1_a", 1 - step % 2, link.now - 5000 + step))
    link.wait(3 * SECOND)
    assert 500 < len(link.moves) < 600
    assert link.values == {}


def test_the_status_measures_loss_retries_and_the_round_trip():
    clean = Link(delay_us=25 * MS).up()
    lossy = Link(delay_us=25 * MS, loss_percent=20).up()
    for link in (clean, lossy):
        for _ in range(100):
            link.tap("p1_a", held=150 * MS)
            link.wait(150 * MS)
        assert link.display.status.round_trip == pytest.approx(0.062, abs=0.003)
    assert (clean.display.status.loss, clean.display.status.retries) == (0, 0)
    assert lossy.display.status.loss == pytest.approx(0.2, abs=0.1)
    assert lossy.display.status.retries > 20


def test_values_that_no_control_can_take_are_skipped():
    link = Link().up()
    sent = packets.decode(link.controller.sent[-1][1])
    bad = [(packets.CHARACTER, 0xD800), (packets.CHARACTER, 0x110000), (packets.DIP_STATE, 256)]
    entries = tuple(
        packets.PacketEntry(*each, 0) for each in (*bad, (3, 1), (packets.BUTTON_STATE, 1))
    )
    update = sent._replace(sent_us=sent.sent_us + 1, first=1, axes=(4096, -2, 9), entries=entries)
    link.display.end.receive(packets.encode(update), link.now)
    assert link.values == {"dial": 9, "start": 1}
    assert not any(report.text for report in link.reports)


def test_axes_still_move_after_the_controllers_clock_has_wrapped():
    link = Link(clock=lambda now: now + 2**32 - 2 * SECOND).up()
    for dial in range(8):
        link.set(dial=dial)
        link.wait(SECOND // 2)
        assert link.values == {"dial": dial}
