"""`duocade-node NAME [--ros-args ...]`: one node in a process of its own."""

import os
import sys

from duocade_app.failure import guarded
from duocade_app.graph.ros_install import require_ros
from duocade_engine.stop import Stop


def main() -> int:
    name = "".join(sys.argv[1:2])
    return guarded(f"duocade {name}", lambda stop: _run(name, sys.argv[2:], stop))


def _run(name: str, ros_arguments: list[str], stop: Stop) -> int:
    require_ros("a node")
    from duocade_app.graph.table import TABLE
    from duocade_bus.loop import spin
    from duocade_bus.network import PEER_VARIABLE
    from duocade_bus.node import Placement
    from duocade_kit import choose

    row = TABLE[choose("node", name, TABLE)]
    spin(
        [lambda: row.node_class()(Placement(row.name))],
        stop,
        ros_arguments,
        peer=os.environ.get(PEER_VARIABLE, ""),
    )
    return 0
