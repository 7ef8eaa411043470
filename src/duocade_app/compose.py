"""Runs a plan's nodes in this process."""

from collections.abc import Callable
from functools import partial
from typing import Any

from duocade_app.graph import Plan, Row, nodes, ros_parameters
from duocade_bus.loop import spin
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.stop import Stop


def maker(row: Row, placement: Placement) -> Callable[[], CabinetNode]:
    if row.name == "script":
        # A script may be a bag, and only the app knows both input_nodes and game_nodes.
        from duocade_app.scripts import load_script

        return partial(row.node_class(), placement, load_script)
    return partial(row.node_class(), placement)


def compose(plan: Plan, stop: Stop) -> dict[str, Any]:
    """Run until a node finishes or a signal comes, and give the closed nodes by name."""
    wanted = nodes(plan)
    makers = [
        maker(row, Placement(row.name, plan.namespace, ros_parameters(row, values)))
        for row, values in wanted
    ]
    # The terminal gets the log; a file for every game played would only pile up.
    made = spin(makers, stop, ["--ros-args", "--disable-external-lib-logs"])
    return {row.name: node for (row, _), node in zip(wanted, made, strict=True)}
