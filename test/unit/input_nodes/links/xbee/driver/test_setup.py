from contextlib import closing
from dataclasses import replace

import pytest

from duocade_app.graph.table import TABLE
from duocade_kit import BadInput
from duocade_parts.pty import Pty
from input_nodes.links.xbee.driver import console
from input_nodes.links.xbee.driver.setup import RadioInfo, faults, inspect, pair_faults, set_up_pair
from input_nodes.links.xbee.driver.transport import RadioConfig
from input_nodes.links.xbee.emulator.air import ADDRESSES
from support.radio import new_air

CONTROLLER, DISPLAY = ADDRESSES.values()
QUICK = {"guard_seconds": 0.12}
GOOD = RadioInfo("/dev/a", 115200, 2, CONTROLLER, "router", 7, 7, DISPLAY, True, 0x4061, 0x2E)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("input_nodes.links.xbee.driver.radio._PROBE_SECONDS", 0.25)
    monkeypatch.setattr(console, "BAUDS", (115200, 9600))


def test_a_factory_new_radio_is_found_and_left_as_it_was(plug_in):
    air = new_air()
    module = air.add("new", CONTROLLER, GT=10)
    radio = inspect(str(plug_in(air).ports["new"]), **QUICK)
    assert str(radio) == "0013A20041C00001, router, transparent, 9600 baud, not joined"
    problems = [fault.problem for fault in faults(radio, "controller")]
    assert problems == ["it is in transparent mode", "it has joined no network"]
    assert (module.registers["AP"], module.registers["BD"]) == (0, 3)


def test_a_new_radio_and_a_used_one_become_a_pair_that_survives_a_power_cut(plug_in):
    air = new_air()
    air.add("controller", CONTROLLER, AP=1, BD=3, CE=1, ID=99, SM=4)
    air.add("display", DISPLAY, GT=10)
    radios = plug_in(air)
    ports = [str(port) for port in radios.ports.values()]
    config = set_up_pair(*ports, **QUICK)
    for name in radios.ports:
        radios.plug(name, False)
        radios.plug(name, True)

    controller, display = (inspect(port) for port in ports)
    assert (display.role, display.baud, controller.joined) == ("coordinator", 115200, True)
    assert controller.network == display.pan != 99
    assert not faults(controller, "controller") + faults(display, "display")
    assert not pair_faults(controller, display)
    for (node, values), other in zip(config.items(), (DISPLAY, CONTROLLER), strict=True):
        parsed = {name: TABLE[node].options()[name].parse(text) for name, text in values.items()}
        radio, partner = RadioConfig(node, **parsed).open()
        radio.close()
        assert partner == other


def test_nothing_is_written_unless_both_radios_have_zigbee_firmware(plug_in):
    air = new_air()
    air.add("controller", CONTROLLER, AP=1, BD=7, VR=0x2003)
    display = air.add("display", DISPLAY, AP=1, BD=7)
    ports = [str(port) for port in plug_in(air).ports.values()]
    with pytest.raises(BadInput, match="2003, is not Zigbee"):
        set_up_pair(*ports)
    with pytest.raises(BadInput, match="two ports"):
        set_up_pair(ports[1], ports[1])
    assert display.registers["AP"] == 1


@pytest.mark.parametrize(
    ("hardware", "firmware", "kind"),
    [(0x17, 0x10EF, "802.15.4"), (0x42, 0x300D, "DigiMesh"), (0x2E, 0x9002, "DigiMesh")],
)
def test_firmware_is_judged_together_with_the_hardware(plug_in, hardware, firmware, kind):
    air = new_air()
    module = air.add("radio", CONTROLLER, AP=1, BD=7, HV=hardware << 8, VR=firmware)
    module.registers.lacking = {"OP", "NJ", "JV"}
    (fault,) = faults(inspect(str(plug_in(air).ports["radio"])), "controller")
    assert f"is not Zigbee but {kind}" in fault.problem
    assert "link: serial" in fault.remedy


def test_two_s2_radios_are_paired_if_each_has_the_firmware_for_its_role(plug_in):
    air = new_air()
    air.add("controller", CONTROLLER, AP=1, BD=7, HV=0x194B, VR=0x23A7).registers.lacking = {"CE"}
    coordinator = air.add("display", DISPLAY, AP=1, BD=7, HV=0x1E46, VR=0x21A7, CE=1)
    coordinator.registers.lacking = {"CE", "JV", "SM"}
    ports = [str(port) for port in plug_in(air).ports.values()]
    with pytest.raises(BadInput, match="21A7, is not the one for the controller board; load"):
        set_up_pair(*reversed(ports))
    set_up_pair(*ports)
    assert not faults(inspect(ports[0]), "controller") + faults(inspect(ports[1]), "display")


def test_an_xbee3_is_set_to_let_its_partner_join_at_any_time(plug_in):
    air = new_air()
    for board, address in ADDRESSES.items():
        air.add(board, address, AP=1, BD=7, HV=0x4247, VR=0x1012).registers.factory["NJ"] = 0xFE
    set_up_pair(*(str(port) for port in plug_in(air).ports.values()))
    assert [radio.registers["NJ"] for radio in air.devices.values()] == [0xFF, 0xFF]


def test_a_port_with_nothing_on_it_names_the_wiring(monkeypatch):
    monkeypatch.setattr(console, "_BAUDS_FACTORY_FIRST", (9600,))
    with closing(Pty()) as pty, pytest.raises(BadInput, match=r"nothing answers.*DOUT"):
        inspect(pty.path, guard_seconds=0)


@pytest.mark.parametrize(
    ("changes", "parameters", "remedy"),
    [
        ({"baud": 57600}, {}, "set `baud` to 57600"),
        ({"baud": 9600}, {"baud": "115200"}, "set `baud` to 9600"),
        ({"api_mode": 0}, {"protocol": "original"}, "set `baud` to 115200"),
        ({"role": "coordinator", "join_seconds": 0xFE}, {}, "set NJ to FF"),
        ({"role": "end device"}, {}, "set the pair up"),
        ({"role": "coordinator", "destination": 0xFFFF}, {}, "swap the two radios"),
        ({}, {"partner": f"{CONTROLLER:016X}"}, "the other board's radio"),
    ],
)
def test_each_fault_has_its_remedy(changes, parameters, remedy):
    (fault,) = faults(replace(GOOD, **changes), "controller", **parameters)
    assert remedy in fault.remedy


def test_radios_of_two_different_pairs_are_told_apart():
    other = replace(GOOD, address=DISPLAY + 1, network=8, destination=0)
    assert [fault.problem for fault in pair_faults(GOOD, other)] == [
        "the two radios are on different networks",
        "the radio on /dev/a is paired with 0013A20041D10002",
    ]
