"""Keeping a graph on its own machine, or between the two boards."""

import ctypes
import os
import re
import socket
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from duocade_engine.system.folders import share_folder
from duocade_kit import BadInput
from duocade_kit.errors import quoted

# Fast DDS 2 is Jazzy's, and 3 is Kilted's. One name that it does not know voids a whole profile.
_PROFILE_VARIABLES = {2: "FASTRTPS_DEFAULT_PROFILES_FILE", 3: "FASTDDS_DEFAULT_PROFILES_FILE"}
_HEARTBEAT_TAGS = {2: "heartbeatPeriod", 3: "heartbeat_period"}
_SUPPRESSION_TAGS = {2: "nackSupressionDuration", 3: "nack_supression_duration"}  # so spelled
# A lost message holds up all later ones until the writer's next heartbeat. The default is 3 s.
_HEARTBEAT_MS = 250
# By default each message wakes the writer's timer thread, and a writer whose history is full, as a
# screen's always is, has each acknowledged at once. Without that a lost message is sent again
# later, which does no harm where the nodes share a process and only observers read from loopback.
_RELAXED_SUPPRESSION_MS = 100
_RELAXED_QOS = "<qos><disable_heartbeat_piggyback>true</disable_heartbeat_piggyback></qos>"
# By default each reader and writer begins with room for 100 messages, which takes 1 MiB a node.
_GROWING_HISTORY = (
    "<topic><resourceLimitsQos><allocated_samples>1</allocated_samples></resourceLimitsQos></topic>"
)
_FACTORY = "_ZN8eprosima7fastdds3dds24DomainParticipantFactory"  # the start of its methods' symbols
_LOOPBACK = "<address>127.0.0.1</address>"
_EVERY_ADDRESS = {"0.0.0.0", "::"}


def stay_on_loopback() -> None:
    """Set this process's DDS to loopback alone, unless the user has a DDS profile.

    Sourcing ROS exports the range SUBNET by itself, so that is not taken as a user's choice.
    """
    fast_dds = _uses_fast_dds()
    if _users_profile() if fast_dds else os.environ.get("CYCLONEDDS_URI"):
        return
    if fast_dds:
        for variable in _PROFILE_VARIABLES.values():
            os.environ.pop(variable, None)
        os.environ[_PROFILE_VARIABLES[_fast_dds_version()]] = str(_loopback_profile())
    # Under Fast DDS any other range, or this older switch, adds transports to the profile's.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT" if fast_dds else "LOCALHOST"
    os.environ.pop("ROS_LOCALHOST_ONLY", None)


@contextmanager
def confined(peer: str = "", *, composed: bool = False) -> Iterator[None]:
    """Keep the node that is made inside this to loopback and, if it is named, the other board.

    Use it for a context's first node, after `stay_on_loopback` and `rclpy.init`. Fast DDS goes on
    with its defaults when it rejects a profile, so this raises `BadInput` if the node listens
    anywhere else. `composed` says that the cabinet's nodes are all in this process.
    """
    if not _uses_fast_dds():
        yield
        return
    before = _udp_sockets()
    if profile := _users_profile():
        restricts = _restricts_interfaces(profile)
        yield
        stray = _opened_since(before) & _EVERY_ADDRESS if restricts else set()
    else:
        profile, route = _loopback_profile(), route_to(peer) if peer else None
        with _using(_own_profile(route, relaxed=composed and not route)):
            yield
        stray = _opened_since(before) - {"127.0.0.1", route[0] if route else ""}
    if stray:
        where = "every interface" if stray & _EVERY_ADDRESS else ", ".join(sorted(stray))
        raise BadInput(
            f"stopped, because the graph would be open to the network on {where}: Fast DDS "
            f"{_fast_dds_version()} did not keep to the profile {profile}. If it could not read "
            "the profile, it has said why above"
        )


@cache
def load_profile_again() -> None:
    """Make loopback the default for later nodes, even if this process has already made one.

    Fast DDS reads a profile's file only for a process's first node. Call `stay_on_loopback` first.
    """
    if not _uses_fast_dds() or _users_profile():
        return
    # Fast DDS refuses a name that it has already loaded.
    text = re.sub(r'(profile_name="|<transport_id>)', r"\1again_", _own_profile(None)).encode()
    dds = ctypes.CDLL("librmw_fastrtps_shared_cpp.so")
    get_factory = dds[f"{_FACTORY}12get_instanceEv"]
    get_factory.restype = ctypes.c_void_p
    factory = ctypes.c_void_p(get_factory())
    dds[f"{_FACTORY}24load_XML_profiles_stringEPKcm"](factory, text, ctypes.c_size_t(len(text)))
    dds[f"{_FACTORY}29reset_default_participant_qosEv"](factory)


def route_to(peer: str) -> tuple[str, str]:
    """Return our own address on the way to the peer, and the peer's. Nothing is sent."""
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
    """Return this address's port if it has no carrier, or "". Fast DDS would never use it."""
    import psutil

    states = psutil.net_if_stats()
    for label, addresses in psutil.net_if_addrs().items():
        port = label.partition(":")[0]  # a second address may be labelled eth0:1
        if any(each.address == address for each in addresses) and not states[port].isup:
            return port
    return ""


def _loopback_profile() -> Path:
    return share_folder() / "config" / "loopback.xml"


def _uses_fast_dds() -> bool:
    return "fastrtps" in (os.environ.get("RMW_IMPLEMENTATION") or "rmw_fastrtps_cpp")


@cache
def _fast_dds_version() -> int:
    """Return the version that ROS is linked with. Fast DDS 2 still has the name libfastrtps."""
    try:
        ctypes.CDLL("librmw_fastrtps_shared_cpp.so")
    except OSError as error:
        raise BadInput(f"ROS's Fast DDS middleware cannot be loaded: {error}") from None
    return 3 if b"/libfastdds" in Path("/proc/self/maps").read_bytes() else 2


def _users_profile() -> Path | None:
    """Return the profile that the user has named, unless it is a copy of ours."""
    for variable in sorted(_PROFILE_VARIABLES.values(), reverse=_fast_dds_version() == 2):
        if named := os.environ.get(variable):
            try:
                if Path(named).read_bytes() != _loopback_profile().read_bytes():
                    return Path(named)
            except OSError as error:
                raise BadInput(
                    f"{variable} names {named}, which cannot be read: {error.strerror}. "
                    "Without a profile, the graph would be open to the network"
                ) from None
    return None


def _restricts_interfaces(profile: Path) -> bool:
    """Return whether a user's profile is meant to keep a participant to some addresses."""
    try:
        root = ElementTree.parse(profile).getroot()
    except ElementTree.ParseError as error:
        raise BadInput(
            f"the DDS profile {profile} is not XML: {error}. "
            "Without it, the graph would be open to the network"
        ) from None
    listed = root.findall(".//{*}interfaceWhiteList") or root.findall(".//{*}allowlist")
    return bool(listed) and root.findtext(".//{*}useBuiltinTransports", "").strip() == "false"


def _own_profile(route: tuple[str, str] | None, *, relaxed: bool = False) -> str:
    """Return the loopback profile with a quick heartbeat, and with the route to the other board."""
    added = _endpoint_profiles(relaxed=relaxed)
    profile = _loopback_profile().read_text("utf-8").replace("</profiles>", f"{added}</profiles>")
    if not route:
        return profile
    own, peer = route
    head, listening, announcing, tail = profile.split(_LOOPBACK)
    another = "</udpv4></locator><locator><udpv4>"
    return (
        f"{head}{_LOOPBACK}<address>{own}</address>"
        f"{listening}{_LOOPBACK}{another}<address>{own}</address>"
        f"{announcing}{_LOOPBACK}{another}<address>{peer}</address>{tail}"
    )


def _endpoint_profiles(*, relaxed: bool) -> str:
    def duration(tags: dict[int, str], ms: int) -> str:
        tag = tags[_fast_dds_version()]
        return f"<{tag}><sec>0</sec><nanosec>{ms * 1_000_000}</nanosec></{tag}>"

    times, qos = duration(_HEARTBEAT_TAGS, _HEARTBEAT_MS), ""
    if relaxed:
        times, qos = times + duration(_SUPPRESSION_TAGS, _RELAXED_SUPPRESSION_MS), _RELAXED_QOS
    return (
        '<data_writer profile_name="duocade_writer" is_default_profile="true">'
        f"{_GROWING_HISTORY}<times>{times}</times>{qos}</data_writer>"
        '<data_reader profile_name="duocade_reader" is_default_profile="true">'
        f"{_GROWING_HISTORY}</data_reader>"
    )


@contextmanager
def _using(profile: str) -> Iterator[None]:
    """Hand Fast DDS a profile. It reads the file once, as the first node is made."""
    variable = _PROFILE_VARIABLES[_fast_dds_version()]
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", prefix="duocade-", suffix=".xml"
    ) as file:
        file.write(profile)
        file.flush()
        os.environ[variable] = file.name
        try:
            yield
        finally:
            os.environ[variable] = str(_loopback_profile())


def _udp_sockets() -> dict[int, str]:
    """Return the local address of each of this process's bound UDP sockets, by its inode."""
    found = {}
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):  # it has been closed since
            status = os.fstat(int(link.name))
            if stat.S_ISSOCK(status.st_mode):
                with socket.socket(fileno=os.dup(int(link.name))) as copy:
                    internet = copy.family in (socket.AF_INET, socket.AF_INET6)
                    if internet and copy.type == socket.SOCK_DGRAM and copy.getsockname()[1]:
                        found[status.st_ino] = copy.getsockname()[0]
    return found


def _opened_since(before: dict[int, str]) -> set[str]:
    return {address for inode, address in _udp_sockets().items() if inode not in before}
