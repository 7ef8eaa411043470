"""Keeping a graph on its own machine, or between the two boards."""

import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duocade_engine.files.folders import share_folder
from duocade_kit import BadInput
from duocade_kit.errors import quoted

PEER_VARIABLE = "DUOCADE_PEER"  # how a launch file tells each node's process
_PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")
_LOOPBACK = "<address>127.0.0.1</address>"


def stay_on_loopback() -> None:
    """Set this process's DDS to loopback alone, unless the user has a DDS profile.

    Sourcing Jazzy exports the range SUBNET by itself, so that is not taken as a user's choice.
    """
    fast_dds = "fastrtps" in (os.environ.get("RMW_IMPLEMENTATION") or "rmw_fastrtps_cpp")
    if any(map(os.environ.get, _PROFILE_VARIABLES if fast_dds else ("CYCLONEDDS_URI",))):
        return
    if fast_dds:
        os.environ[_PROFILE_VARIABLES[0]] = str(_loopback_profile())
    # Under Fast DDS any other range, or this older switch, adds transports to the profile's.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT" if fast_dds else "LOCALHOST"
    os.environ.pop("ROS_LOCALHOST_ONLY", None)


@contextmanager
def reaching(peer: str) -> Iterator[None]:
    """Let the nodes made inside reach loopback and, if it is named, the other board."""
    stay_on_loopback()
    if not peer or os.environ.get(_PROFILE_VARIABLES[0]) != str(_loopback_profile()):
        yield
        return
    with tempfile.NamedTemporaryFile("w", prefix="duocade-", suffix=".xml") as file:
        file.write(_peer_profile(*route_to(peer)))
        file.flush()
        os.environ[_PROFILE_VARIABLES[0]] = file.name
        yield


def route_to(peer: str) -> tuple[str, str]:
    """Give our own address on the way to the peer, and the peer's. Nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((peer, 7400))
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or "that is no address"
            raise BadInput(f"the peer {quoted(peer)} cannot be reached: {reason}") from None
        own, other = probe.getsockname()[0], probe.getpeername()[0]
    if port := _unplugged_port(own):
        raise BadInput(f"the peer {quoted(peer)} cannot be reached: {port} is not connected")
    return own, other


def _unplugged_port(address: str) -> str:
    """Fast DDS leaves out a port that has no carrier when it starts, and never looks again."""
    import psutil

    states = psutil.net_if_stats()
    for label, addresses in psutil.net_if_addrs().items():
        port = label.partition(":")[0]  # a second address may be labelled eth0:1
        if any(each.address == address for each in addresses) and not states[port].isup:
            return port
    return ""


def _loopback_profile() -> Path:
    return share_folder() / "config" / "loopback.xml"


def _peer_profile(own: str, peer: str) -> str:
    """Add an address beside each of the three in the loopback profile."""
    head, listening, announcing, tail = _loopback_profile().read_text().split(_LOOPBACK)
    another = "</udpv4></locator><locator><udpv4>"
    return (
        f"{head}{_LOOPBACK}<address>{own}</address>"
        f"{listening}{_LOOPBACK}{another}<address>{own}</address>"
        f"{announcing}{_LOOPBACK}{another}<address>{peer}</address>{tail}"
    )
