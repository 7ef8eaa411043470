"""A launch description from the graph table, with one process a node."""

import re
import shlex
from pathlib import Path
from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from duocade_app.failure import BAD_INPUT
from duocade_app.graph import Row, nodes, ros_parameters
from duocade_app.wishes import Wishes, make_plan
from duocade_kit import BadInput, Flag
from launch import LaunchDescription

ARGUMENTS = {
    "game": "The game to open with, such as bow_and_arrow; `duocade list` shows them",
    "seed": "The first match's seed; a fresh one if empty",
    "options": "The game's options, such as 'lives=3 dip=4'",
    "bots": "The seats that bots take, such as '1' or '1=sloppy 2'",
    "config": "A ROS parameter file, such as for keys",
    "namespace": "The ROS namespace for this cabinet",
    "headless": "true leaves out the window and the speaker",
}
RESPAWN_SECONDS = 0.2


def describe() -> Any:
    declared = [
        DeclareLaunchArgument(name, default_value="", description=about)
        for name, about in ARGUMENTS.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=_nodes)])


def _nodes(context: Any) -> list[Any]:
    given = {name: context.launch_configurations[name].strip() for name in ARGUMENTS}
    wishes = Wishes(
        game=given["game"],
        seed=given["seed"],
        options=_split_options(given["options"]),
        bots=re.findall(r"[^\s,;]+", given["bots"]),
        config=Path(given["config"]).expanduser() if given["config"] else None,
        namespace=given["namespace"],
        headless=Flag("headless", False, "").parse(given["headless"] or "false"),
    )
    plan = make_plan(wishes)
    return [_node(row, ros_parameters(row, values), plan.namespace) for row, values in nodes(plan)]


def _split_options(text: str) -> list[str]:
    """Split at spaces, and at a comma before the next name: `names=Ann,Bo,level=2`."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise BadInput(f"options: {error}") from None
    return [pair for word in words for pair in re.split(r"[,;](?=[\w.]+=|$)", word) if pair]


def _padded(value: object) -> object:
    """Keep text as text: launch leaves the key `y` unquoted, and ROS would read it as true."""
    if isinstance(value, list):
        return [_padded(item) for item in value]
    return f"{value} " if isinstance(value, str) else value


def _node(row: Row, parameters: dict[str, object], namespace: str) -> Any:
    def on_exit(event: Any, context: Any) -> Any:
        # A node that died is started again. One that refused its input would only refuse again.
        ended = event.returncode == BAD_INPUT or (row.vital and event.returncode == 0)
        return Shutdown(reason=f"{row.name} ended") if ended and not context.is_shutdown else None

    return Node(
        package="duocade",
        executable=row.name,
        name=row.name,
        namespace=namespace or None,
        parameters=[{name: ParameterValue(_padded(value)) for name, value in parameters.items()}],
        output="screen",
        on_exit=on_exit,
        respawn=True,
        respawn_delay=RESPAWN_SECONDS,
    )
