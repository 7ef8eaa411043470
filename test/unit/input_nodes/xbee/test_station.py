"""The driver, on pseudo-terminals."""

from contextlib import ExitStack, closing

import pytest

from duocade_engine.clocks import steady_us
from duocade_kit import BadInput, Event
from duocade_parts.pty import Pty
from input_nodes.xbee import station
from input_nodes.xbee.connect import Hookup
from input_nodes.xbee.emulator.air import ADDRESSES
from input_nodes.xbee.parameters import PARTNER
from input_nodes.xbee.protocol.original import OriginalReceiver
from input_nodes.xbee.protocol.receiver import Receiver
from input_nodes.xbee.protocol.sender import Sender
from input_nodes.xbee.rx.time_of_day import TimeOfDay
from input_nodes.xbee.station import NOT_JOINED, UNPLUGGED, Station
from support.processes import wait_until
from support.radio import MS, new_air

STRANGER = 0x0013A200_41EE_0003


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("duocade_bus.worker.RETRY_SECONDS", 0.02)
    monkeypatch.setattr(station, "_CHECK_EVERY_US", 50 * MS)
    monkeypatch.setattr(station, "_CHECKS_MISSED", 200)


class Boards:
    def __init__(self, stack):
        self.stack, self.reports = stack, []

    def open(self, end, port, **options):
        made = Station(end, Hookup("xbee", str(port), **options), lambda: None)
        made.start()
        self.stack.callback(made.close)
        return made

    def display(self, port, **options):
        return self.open(Receiver(self.reports.append, 1), port, **options)

    def controller(self, port, held, **options):
        sender = Sender(1)
        made = self.open(sender, port, speaks_first=True, **options)
        with made.changing():
            sender.put([Event(held, 1, steady_us())])
        return made

    def wait_for(self, **values):
        wait_until(lambda: self.reports and self.reports[-1].values == values)


@pytest.fixture
def boards(bench):
    with ExitStack() as stack:
        yield Boards(stack)


@pytest.mark.parametrize(("mode", "baud"), [(1, 115200), (2, 9600)])
def test_the_driver_finds_the_mode_and_the_speed(bench, boards, mode, baud):
    air = new_air(rssi=-70)
    air.add_pair(mode, baud)
    ports = bench(air).ports
    display = boards.display(ports["display"])
    boards.controller(ports["controller"], "p1_a", baud=str(baud))
    boards.wait_for(p1_a=1)
    wait_until(lambda: display.status().rssi == -70)


@pytest.mark.parametrize("paired_by", ["destination", "parameter", "first heard"])
def test_only_the_paired_radio_is_heard(bench, boards, paired_by):
    air = new_air()
    high, low = divmod(ADDRESSES["controller"] * (paired_by == "destination"), 2**32)
    air.add("display", ADDRESSES["display"], AP=2, BD=7, CE=1, DH=high, DL=low)
    air.add("controller", ADDRESSES["controller"], AP=2, BD=7)
    air.add("stranger", STRANGER, AP=1, BD=7)
    heard, hear = [], air.modules["display"].hear
    air.modules["display"].hear = lambda by, *rest: (heard.append(by.address), hear(by, *rest))
    ports = bench(air).ports
    partner = f"{ADDRESSES['controller']:016X}" * (paired_by == "parameter")
    boards.display(ports["display"], partner=partner)
    if paired_by != "first heard":
        stranger = boards.controller(ports["stranger"], "reset")
        wait_until(lambda: STRANGER in heard)
    boards.controller(ports["controller"], "p1_a")
    boards.wait_for(p1_a=1)
    if paired_by == "first heard":
        stranger = boards.controller(ports["stranger"], "reset")
    wait_until(lambda: heard.count(STRANGER) >= 2)
    assert not stranger.status().up
    assert not any("reset" in report.values for report in boards.reports)


def test_an_unplugged_radio_is_noticed_and_opened_again(bench, boards):
    air = new_air()
    air.add_pair()
    radios = bench(air)
    display = boards.display(radios.ports["display"])
    boards.controller(radios.ports["controller"], "p1_a")
    boards.wait_for(p1_a=1)
    radios.plug("display", False)
    boards.wait_for()
    wait_until(lambda: "plug it in" in display.fault)
    assert display.status().reason == UNPLUGGED
    radios.plug("display", True)
    boards.wait_for(p1_a=1)
    wait_until(lambda: not display.fault)


def test_a_radio_that_goes_dead_on_a_port_that_stays_is_noticed(bench, boards, monkeypatch):
    air = new_air()
    air.add_pair()
    display = boards.display(bench(air).ports["display"], baud="115200")
    air.modules["display"].is_on = False
    monkeypatch.setattr(station, "_CHECKS_MISSED", 2)
    wait_until(lambda: display.status().reason == UNPLUGGED)
    air.modules["display"].is_on = True


def test_a_radio_with_no_network_says_so(bench, boards):
    air = new_air()
    air.add("alone", STRANGER, AP=1, BD=7)
    controller = boards.controller(bench(air).ports["alone"], "p1_a")
    wait_until(lambda: controller.status().reason == NOT_JOINED)


@pytest.mark.parametrize("display_mode", [0, 1])
def test_the_original_controller_is_heard_through_its_own_radios(bench, boards, display_mode):
    air = new_air()
    air.add("display", ADDRESSES["display"], CE=1, AP=display_mode)
    air.add("controller", ADDRESSES["controller"])
    ports = bench(air).ports
    end = OriginalReceiver(boards.reports.append, "stick_y")
    boards.open(end, ports["display"], baud="9600", may_be_transparent=True)
    air.modules["controller"].host_baud = lambda: 9600
    with ports["controller"].open("wb", buffering=0) as wire:
        wire.write(bytes([62, 0x80 | 125]))
        boards.wait_for(stick_y=4095, p1_a=1)


def test_a_port_with_no_radio_in_api_mode_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setattr("input_nodes.xbee.radio._PROBE_SECONDS", 0.01)
    with closing(Pty()) as pty, pytest.raises(BadInput, match=r"xbee_rx.*API mode.*duocade doctor"):
        Hookup("xbee_rx", pty.path).open()


def test_swapped_radios_are_refused_with_the_remedy(bench):
    air = new_air()
    air.add("radio", STRANGER, AP=1, BD=7, CE=1)
    with pytest.raises(BadInput, match="swap the two radios"):
        Hookup("xbee_tx", str(bench(air).ports["radio"]), speaks_first=True).open()


@pytest.mark.parametrize(
    "typed", ["0013A200 41ee0003", "0x0013a20041EE0003", "00:13:A2:00:41:EE:00:03"]
)
def test_an_address_may_be_typed_as_it_is_printed(typed):
    assert PARTNER.parse(typed) == "0013A20041EE0003"


@pytest.mark.parametrize("typed", ["41EE0003", "000000000000FFFF", "0013A20041EE000G"])
def test_half_an_address_or_a_broadcast_is_refused(typed):
    with pytest.raises(BadInput, match="16 hexadecimal digits"):
        PARTNER.parse(typed)


def test_the_time_of_day_holds_still_until_the_clock_is_set():
    walls = iter([5_000_000, 5_000_040, 9_000_000])
    time_of_day = TimeOfDay(lambda: 100, lambda: next(walls))
    assert [time_of_day.at(90) for _ in range(3)] == [4_999_990, 4_999_990, 8_999_990]
