import os
from contextlib import ExitStack

import pytest
from digi.xbee.devices import RemoteZigBeeDevice, ZigBeeDevice
from digi.xbee.exception import TransmitException
from digi.xbee.models.protocol import Role
from hypothesis import given
from hypothesis import strategies as st

from duocade_kit import BadInput
from input_nodes.links.emulator.ports import port_of
from input_nodes.links.xbee.driver.frames import PLAIN, TRANSPARENT, frame
from input_nodes.links.xbee.emulator.air import ADDRESSES, Air, AirFaults
from support.radio import MS, SECOND, new_air


@pytest.mark.parametrize("mode", [1, 2])
def test_digi_xbee_opens_the_emulated_radios_and_exchanges_data(plug_in, mode):
    air = new_air(rssi=-61)
    air.add_pair(mode)
    ports = plug_in(air).ports
    with ExitStack() as stack:
        controller, display = devices = [ZigBeeDevice(str(port), 115200) for port in ports.values()]
        for device in devices:
            device.open()
            stack.callback(device.close)
        assert (controller.get_role(), display.get_role()) == (Role.ROUTER, Role.COORDINATOR)
        assert str(display.get_64bit_addr()) == f"{ADDRESSES['display']:016X}"

        remote = RemoteZigBeeDevice(controller, display.get_64bit_addr())
        controller.send_data(remote, b"\x7e\x7d\x11\x13 there")
        message = display.read_data(10)
        assert message.data == b"\x7e\x7d\x11\x13 there"
        assert display.get_parameter("DB") == bytes([61])
        display.send_data(message.remote_device, b"and back")
        assert controller.read_data(10).data == b"and back"

        air.in_range = False
        with pytest.raises(TransmitException, match=r"(?i)ack"):
            controller.send_data(remote, b"lost")


def transparent_pair(baud=9600, **conditions):
    air, heard = Air(AirFaults(**conditions)), []
    air.add_pair(TRANSPARENT, baud)
    air.devices["display"].to_host = lambda data: heard.append((air.timeline.now_us, data))
    return air, heard


def stream(air, count, gap):
    for index in range(count):
        air.devices["controller"].write(bytes([index % 256]))
        air.timeline.run_until(air.timeline.now_us + gap)
    air.timeline.run_until(air.timeline.now_us + SECOND)


def test_bytes_take_their_time_on_both_wires_and_in_the_air():
    air, heard = transparent_pair(delay_us=25 * MS)
    air.devices["controller"].write(bytes(48))
    air.timeline.run_until(SECOND)
    assert heard == [(50 * MS + 3125 + 25 * MS + 50 * MS, bytes(48))]


@pytest.mark.parametrize(
    ("conditions", "arrivals"),
    [
        ({"loss_percent": 20}, 800),
        ({"duplicate_percent": 20}, 1200),
        ({"outage_every_us": 3 * SECOND, "outage_length_us": 2 * SECOND}, 600),
    ],
)
def test_the_air_loses_and_repeats_as_asked(conditions, arrivals):
    air, heard = transparent_pair(**conditions)
    stream(air, 1000, 10 * MS)
    assert len(heard) == pytest.approx(arrivals, abs=40)


def test_jitter_reorders_packets():
    air, heard = transparent_pair(jitter_us=50 * MS)
    stream(air, 100, 10 * MS)
    order = [data[0] for _, data in heard]
    assert order != sorted(order) == list(range(100))


def test_the_console_opens_only_between_two_silences_and_keeps_only_what_is_written():
    air, said = Air(AirFaults()), []
    module = air.add("new", 1)
    module.to_host = said.append

    def answers(*pieces, wait=1100 * MS):
        said.clear()
        for piece in pieces:
            module.write(piece)
            air.timeline.run_until(air.timeline.now_us + 100 * MS)
        air.timeline.run_until(air.timeline.now_us + wait)
        return b"".join(said)

    assert answers(b"x", b"+++") == answers(b"+++", b"x") == answers(b"ATID\r") == b""
    assert answers(b"+", b"+", b"+") == b"OK\r"
    assert answers(b"ATID 2a\rATWR\rATID7\r", b"AT", b"ID\r") == b"OK\rOK\rOK\r7\r"
    assert answers(b"ATAP3\rATZZ\rATVR1\rhello\r", wait=11 * SECOND) == b"ERROR\r" * 4
    assert answers(b"ATID\r") == b""
    module.switch(on=True)
    assert module.registers["ID"] == 0x2A


@given(st.lists(st.binary(min_size=2, max_size=20), max_size=8), st.sampled_from(b"\x08\x09\x10"))
def test_any_frame_leaves_the_emulator_running(rests, kind):
    air, said = Air(AirFaults()), []
    air.add_pair(PLAIN)
    module = air.devices["display"]
    module.to_host = said.append
    for rest in rests:
        module.write(frame(bytes([kind]) + rest))
    module.write(bytes.fromhex("7E 00 04 09 01 41 50 64"))
    air.timeline.run_until(SECOND)
    assert said.count(frame(b"\x88\x01AP\x00\x01")) == 1


def test_ports_come_and_go_with_their_radios(plug_in):
    air = new_air()
    air.add_pair()
    radios = plug_in(air)
    with pytest.raises(BadInput, match=r"another cabinet.*--namespace"):
        plug_in(air)
    radios.plug("display", False)
    assert [os.path.lexists(port) for port in radios.ports.values()] == [True, False]
    radios.plug("display", True)
    assert radios.ports["display"].is_char_device()


def test_each_domain_and_namespace_has_its_own_radios(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    ports = []
    for domain in ("", "7"):
        monkeypatch.setenv("ROS_DOMAIN_ID", domain)
        ports += [port_of("xbee", "display", space) for space in ("/", "/a/b", "/a_b", "/ab")]
    assert len(set(ports)) == 8
    assert ports[0].parent.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("ROS_DOMAIN_ID", "0")
    assert port_of("xbee", "display", "") == ports[0]
