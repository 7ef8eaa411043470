"""A launch description from the graph table, with one process a node."""

from typing import Any

from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from duocade_app.failure import BAD_INPUT
from duocade_app.graph.launch_arguments import LAUNCH_FILES, launch_plan
from duocade_app.graph.plan import Plan
from duocade_app.graph.request import check_network
from duocade_app.graph.table import Member, members
from duocade_app.graph.wiring import check_wiring
from duocade_bus.network import PEER_VARIABLE
from launch import LaunchDescription

RESPAWN_SECONDS = 0.2


def describe(name: str) -> Any:
    """Give the description of the launch file `NAME.launch.py`."""
    arguments = LAUNCH_FILES[name].arguments()

    def nodes(context: Any) -> list[Any]:
        plan = launch_plan(name, {key: context.launch_configurations[key] for key in arguments})
        check_network(plan)
        check_wiring(plan)
        return [_node(member, plan) for member in members(plan)]

    declared = [
        DeclareLaunchArgument(key, default_value=default, description=about)
        for key, (default, about) in arguments.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=nodes)])


def _padded(value: object) -> object:
    """Keep text as text: launch leaves the key `y` unquoted, and ROS would read it as true."""
    if isinstance(value, list):
        return [_padded(item) for item in value]
    return f"{value} " if isinstance(value, str) else value


def _node(member: Member, plan: Plan) -> Any:
    row = member.row

    def on_exit(event: Any, context: Any) -> Any:
        # A node that died is started again. One that refused its input would only refuse again.
        ended = event.returncode == BAD_INPUT or (row.vital and event.returncode == 0)
        return Shutdown(reason=f"{row.name} ended") if ended and not context.is_shutdown else None

    values = {name: ParameterValue(_padded(value)) for name, value in member.parameters.items()}
    return Node(
        package="duocade",
        executable=row.name,
        name=row.name,
        namespace=plan.namespace or None,
        parameters=[values],
        remappings=list(member.remappings.items()),
        additional_env={PEER_VARIABLE: plan.peer},
        output="screen",
        on_exit=on_exit,
        respawn=True,
        respawn_delay=RESPAWN_SECONDS,
    )
