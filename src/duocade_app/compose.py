"""Runs a plan's nodes in this process."""

from collections.abc import Callable
from functools import partial
from typing import Any

from duocade_app.graph import Row, members
from duocade_app.plan import Plan
from duocade_app.scripts import load_script
from duocade_app.wiring import check_wiring
from duocade_bus.loop import spin
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.stop import Stop


def maker(row: Row, placement: Placement) -> Callable[[], CabinetNode]:
    # A script may be a bag, and only the app knows both input_nodes and game_nodes.
    helpers = [load_script] if row.name == "script" else []
    return partial(row.node_class(), placement, *helpers)


def compose(plan: Plan, stop: Stop) -> dict[str, Any]:
    """Run until a node finishes or a signal comes, and give the closed nodes by name."""
    check_wiring(plan)
    makers = [
        maker(each.row, Placement(each.row.name, plan.namespace, each.parameters, each.remappings))
        for each in members(plan)
    ]
    # The terminal gets the log; a file for every game played would only pile up.
    return spin(makers, stop, ["--ros-args", "--disable-external-lib-logs"], peer=plan.peer)
