"""Keeping a graph on its own machine."""

import os
import sys
from pathlib import Path

from ament_index_python import get_package_share_directory

_FAST_DDS_PROFILES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")


def share_folder() -> Path:
    """Find the installed `config` and `launch`, in a colcon workspace or beside a wheel."""
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    if sys.prefix not in prefixes:
        os.environ["AMENT_PREFIX_PATH"] = os.pathsep.join([*filter(None, prefixes), sys.prefix])
    return Path(get_package_share_directory("duocade"))


def stay_on_loopback() -> None:
    """Set this process's DDS to loopback alone, unless the user has a DDS profile.

    Sourcing Jazzy exports the range SUBNET by itself, so that is not taken as a user's choice.
    """
    fast_dds = "fastrtps" in (os.environ.get("RMW_IMPLEMENTATION") or "rmw_fastrtps_cpp")
    if any(map(os.environ.get, _FAST_DDS_PROFILES if fast_dds else ("CYCLONEDDS_URI",))):
        return
    if fast_dds:
        os.environ[_FAST_DDS_PROFILES[0]] = str(share_folder() / "config" / "loopback.xml")
    # Under Fast DDS any other range, or this older switch, adds transports to the profile's.
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "SYSTEM_DEFAULT" if fast_dds else "LOCALHOST"
    os.environ.pop("ROS_LOCALHOST_ONLY", None)
