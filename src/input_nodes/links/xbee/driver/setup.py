"""Checking radios and setting up a new pair, with no XCTU."""

import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from duocade_kit import BadInput
from input_nodes.links.protocol.endpoint import DEFAULT_BAUD
from input_nodes.links.xbee.driver.console import GUARD_SECONDS, Console, console
from input_nodes.links.xbee.driver.frames import ESCAPED, TRANSPARENT
from input_nodes.links.xbee.driver.transport import bauds_for
from input_nodes.links.xbee.parameters import BAUD_CODES, BROADCAST, COORDINATOR

JOIN_SECONDS = 30.0
_OTHER_FIRMWARE = (0x2, 0x5, 0x6, 0x9)  # by the first digit of VR: 802.15.4, DigiMesh and more
_SET_UP = "set the pair up with `duocade doctor`"


class RadioProblem(NamedTuple):
    problem: str
    remedy: str


@dataclass(frozen=True)
class RadioInfo:
    port: str
    baud: int
    api_mode: int  # 0 is transparent
    address: int
    role: str  # coordinator, router or end device
    pan: int  # the one that it asks for; 0 is any
    network: int  # the one that it is on; 0 is none
    destination: int
    joined: bool
    firmware: int

    def __str__(self) -> str:
        mode = f"API mode {self.api_mode}" if self.api_mode else "transparent"
        state = f"on PAN {self.network:X}" if self.joined else "not joined"
        return f"{self.address:016X}, {self.role}, {mode}, {self.baud} baud, {state}"


def inspect(port: str, *, guard_seconds: float = GUARD_SECONDS) -> RadioInfo:
    """Read a radio's settings, and change none. Raise `BadInput` if there is no radio."""
    with console(port, guard_seconds) as radio:
        return _read(port, radio)


def faults(
    radio: RadioInfo,
    board: str,
    *,
    baud: str = "auto",
    partner: str = "",
    protocol: str = "duocade",
) -> list[RadioProblem]:
    """Say what would keep a radio from serving that board's node, given the node's parameters."""
    if not _is_zigbee(radio):
        return [_wrong_firmware(radio)]
    transparent = radio.api_mode == TRANSPARENT
    # A transparent radio answers no question, so the driver is left at the last speed it tried.
    in_reach = radio.baud in bauds_for(baud)[-1 if transparent else 0 :]
    aimless = not partner and radio.destination in (COORDINATOR, BROADCAST)
    checks = [
        (transparent and protocol != "original", "it is in transparent mode", _SET_UP),
        (not in_reach, f"it runs at {radio.baud} baud", f"set `baud` to {radio.baud}"),
        (radio.role == "end device", "it sleeps, and so misses packets", _SET_UP),
        (
            not radio.joined,
            "it has joined no network",
            f"switch on the other radio and bring it near, or {_SET_UP}",
        ),
        (
            aimless and board == "controller" and radio.role == "coordinator",
            "it is the coordinator, and has no destination",
            "swap the two radios, or set `partner` to the display board's radio",
        ),
        (
            bool(partner) and int(partner, 16) == radio.address,
            "`partner` is its own address",
            "set `partner` to the other board's radio",
        ),
    ]
    return [RadioProblem(problem, remedy) for found, problem, remedy in checks if found]


def pair_faults(controller: RadioInfo, display: RadioInfo) -> list[RadioProblem]:
    """Say what keeps two radios apart, beyond each one's own faults."""
    found = []
    if controller.joined and display.joined and controller.network != display.network:
        found.append(RadioProblem("the two radios are on different networks", _SET_UP))
    for radio, other in ((controller, display), (display, controller)):
        if radio.destination not in (COORDINATOR, BROADCAST, other.address):
            problem = f"the radio on {radio.port} is paired with {radio.destination:016X}"
            found.append(
                RadioProblem(problem, f"set `partner` to {other.address:016X}, or {_SET_UP}")
            )
    return found


def set_up_pair(
    controller_port: str,
    display_port: str,
    *,
    guard_seconds: float = GUARD_SECONDS,
    join_seconds: float = JOIN_SECONDS,
) -> dict[str, dict[str, str]]:
    """Wipe two radios, and put them on a network of their own, each sending to the other.

    Give the config's values by node. Nothing is written unless both radios are fit for it.
    """
    if Path(controller_port).resolve() == Path(display_port).resolve():
        raise BadInput(f"a pair needs two ports, and both of these are {display_port}")
    controller = inspect(controller_port, guard_seconds=guard_seconds)
    display = inspect(display_port, guard_seconds=guard_seconds)
    for radio in (controller, display):
        if not _is_zigbee(radio):
            raise BadInput(f"radio: {radio.port}: {'; '.join(_wrong_firmware(radio))}")
    pan = secrets.randbits(63) + 1
    set_up(display_port, "display", pan, controller.address, guard_seconds=guard_seconds)
    set_up(controller_port, "controller", pan, display.address, guard_seconds=guard_seconds)
    _await_joining(controller_port, pan, join_seconds)
    return {
        node: {"port": own.port, "baud": str(DEFAULT_BAUD), "partner": f"{other.address:016X}"}
        for node, own, other in (("xbee_tx", controller, display), ("xbee_rx", display, controller))
    }


def set_up(
    port: str, board: str, pan: int, partner: int, *, guard_seconds: float = GUARD_SECONDS
) -> None:
    """Wipe one radio, and save what it needs to serve that board."""
    is_display = board == "display"
    settings = {
        "ID": pan,
        "CE": int(is_display),
        "JV": int(not is_display),  # at power-on, look for the coordinator on other channels too
        "DH": partner >> 32,
        "DL": partner % 2**32,
        "AP": ESCAPED,
        "BD": BAUD_CODES.index(DEFAULT_BAUD),
    }
    with console(port, guard_seconds) as radio:
        radio.ask("RE")
        for command, value in settings.items():
            radio.ask(command, value)
        radio.ask("WR")


def _read(port: str, radio: Console) -> RadioInfo:
    ask = radio.ask
    firmware = ask("VR")
    zigbee = firmware >> 12 not in _OTHER_FIRMWARE  # the others lack these commands
    return RadioInfo(
        port=port,
        baud=radio.port.baudrate,
        api_mode=ask("AP"),
        address=ask("SH") << 32 | ask("SL"),
        role="coordinator" if ask("CE") else "end device" if ask("SM") else "router",
        pan=ask("ID"),
        network=ask("OP") if zigbee else 0,
        destination=ask("DH") << 32 | ask("DL"),
        joined=zigbee and ask("AI") == 0,
        firmware=firmware,
    )


def _is_zigbee(radio: RadioInfo) -> bool:
    return radio.firmware >> 12 not in _OTHER_FIRMWARE


def _wrong_firmware(radio: RadioInfo) -> RadioProblem:
    return RadioProblem(
        f"its firmware, {radio.firmware:04X}, is not Zigbee", "load Zigbee with XCTU"
    )


def _await_joining(port: str, pan: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    with console(port) as radio:
        while radio.ask("AI") or radio.ask("OP") != pan:
            if time.monotonic() > deadline:
                raise BadInput(
                    f"radio: {port} is set up, but has not found the other in {seconds:g} s; "
                    "check both antennas, and put the radios a metre apart"
                )
            time.sleep(0.25)
