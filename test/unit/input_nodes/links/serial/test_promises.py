"""The serial link's promises, kept by `serial_tx` and by the compiled sketch under simavr."""

import random
from contextlib import closing

import pytest

from input_nodes.links.protocol.packets import Answer, decode, encode
from input_nodes.links.serial.frames import SlipDecoder, frame
from support.arduino import Arduino, needs_avr_tools
from support.radio import MS, SECOND
from support.serial_line import Cable, PythonController

BUTTONS = [f"p{seat}_{panel}" for seat in (1, 2) for panel in ("ul", "dl", "c", "ur", "dr")]


@pytest.fixture(params=["python", pytest.param("sketch", marks=needs_avr_tools)])
def controller(request):
    if request.param == "python":
        yield PythonController()
    else:
        with closing(Arduino("pump_it_up")) as arduino:
            yield arduino


def test_a_thousand_taps_arrive_once_each_and_in_order_over_a_bad_line(controller):
    """A fifth of the frames are lost or damaged each way. Each tap begins before the last ends."""
    cable = Cable(controller, loss_percent=10, noise_percent=12).up()
    chance, wanted, held = random.Random(5), [], []

    def move(button, value):
        controller.set(**{button: value})
        wanted.append((button, value))
        cable.wait(chance.randrange(4 * MS, 9 * MS))

    for _ in range(1000):
        resting = {button for button, _ in wanted[-3:]}  # until they have stopped bouncing
        held.append(chance.choice([each for each in BUTTONS if each not in {*held, *resting}]))
        move(held[-1], 1)
        if len(held) > 2:
            move(held.pop(0), 0)
    for button in held:
        move(button, 0)
    assert cable.status.loss > 0.1
    cable.wait(SECOND // 2)
    assert len(wanted) == 2000
    assert cable.moves == wanted


def test_a_lost_press_is_sent_again_long_before_the_heartbeat(controller):
    cable = Cable(controller).up()
    cable.line.in_range = False
    controller.set(p1_c=1)
    cable.wait(8 * MS)
    cable.line.in_range = True
    assert cable.until(lambda: cable.values) < 30 * MS
    assert cable.status.retries == 1


@pytest.mark.parametrize(("entries", "crc_error"), [(1, 0x10), (2, 0)])
def test_an_acknowledgement_that_is_damaged_or_beyond_what_was_sent_is_ignored(
    controller, entries, crc_error
):
    cable = Cable(controller).up()
    controller.set(p1_c=1)
    lost = decode(SlipDecoder().feed(controller.run(MS) + controller.run(8 * MS))[-1])
    assert len(lost.entries) == 1
    answer = encode(Answer(lost.session, lost.number, lost.first + entries))
    controller.write(frame(answer[:-1] + bytes([answer[-1] ^ crc_error])))
    cable.until(lambda: cable.values == {"p1_c": 1}, limit=100 * MS)


def test_a_short_outage_loses_nothing_and_keeps_the_times(controller):
    cable = Cable(controller).up()
    cable.line.in_range, began = False, cable.now
    for _ in range(15):
        cable.tap("p1_c")
    cable.line.in_range = True
    cable.wait(200 * MS)
    assert cable.moves == [("p1_c", 1), ("p1_c", 0)] * 15
    stamps = [event.stamp_us - began for event in cable.events]
    assert stamps == pytest.approx(range(0, 600 * MS, 20 * MS), abs=2 * MS)


@pytest.mark.parametrize("out_us", [1200 * MS, 2500 * MS])
def test_a_pulled_cable_lets_go_and_what_was_tapped_meanwhile_is_dropped(controller, out_us):
    cable = Cable(controller).up()
    controller.set(p1_c=1, p2_c=1)
    cable.until(lambda: len(cable.values) == 2)
    cable.line.in_range = False
    cable.tap("reset")
    controller.set(p2_c=0)
    cable.wait(out_us)
    assert (cable.values, cable.status.up) == ({}, False)
    cable.tap("pause")
    cable.events.clear()
    cable.line.in_range = True
    cable.until(lambda: cable.values)
    cable.wait(100 * MS)
    assert cable.moves == [("p1_c", 1)]


def test_a_reset_of_the_controller_leaves_no_button_down(controller):
    cable = Cable(controller).up()
    controller.set(p1_c=1, p2_c=1)
    cable.until(lambda: len(cable.values) == 2)
    controller.set(p1_c=0)
    controller.reset()
    cable.until(lambda: cable.values == {"p2_c": 1}, limit=SECOND // 2)
    controller.set(p2_c=0)
    cable.until(lambda: not cable.values, limit=30 * MS)


def test_a_reset_of_the_display_repeats_no_press_and_leaves_no_button_down(controller):
    cable = Cable(controller).up()
    controller.set(p1_c=1)
    cable.tap("pause")
    cable.restart_display()
    cable.events.clear()
    cable.wait(300 * MS)
    controller.set(p1_c=0)
    cable.wait(30 * MS)
    assert cable.moves == [("p1_c", 1), ("p1_c", 0)]


def test_the_wrap_of_the_controllers_clock_loses_no_edge_and_no_time(controller):
    controller.run(5 * MS)
    controller.set_micros(2**32 - 900 * MS)
    cable = Cable(controller).up()
    began = cable.now
    assert began < 600 * MS
    for _ in range(30):
        cable.tap("p1_c")
    assert cable.moves == [("p1_c", 1), ("p1_c", 0)] * 30
    stamps = [event.stamp_us - began for event in cable.events]
    assert stamps == pytest.approx(range(0, 1200 * MS, 20 * MS), abs=2 * MS)


def test_a_press_before_the_display_board_is_up_waits_for_it(controller):
    cable = Cable(controller)
    cable.line.in_range = False
    cable.wait(10 * MS)
    cable.tap("start")
    cable.wait(SECOND // 2)
    cable.line.in_range = True
    cable.until(lambda: len(cable.moves) == 2)
    assert cable.moves == [("start", 1), ("start", 0)]
