"""The reference's publishers, readers, types and QoS are those of the live nodes."""

from contextlib import ExitStack

import pytest
import rclpy
from rclpy.qos import DurabilityPolicy
from rclpy.signals import SignalHandlerOptions

from duocade_app.graph.compose import maker
from duocade_app.graph.table import TABLE
from duocade_bus.loop import new_executor
from duocade_bus.node import Placement
from duocade_bus.ros_types import message_class
from support.processes import wait_until

ROS_OWN = ("parameter_events", "rosout")


@pytest.mark.parametrize("name", TABLE)
def test_a_node_has_the_topics_that_the_reference_gives_it(name, generate, reader):
    script = reader.folder / "moves.csv"
    script.write_text("seconds,control,value\n1,start,1\n")
    wanted = {"profile": "emulated", "file": str(script)}
    parameters = {key: value for key, value in wanted.items() if key in TABLE[name].options()}
    with ExitStack() as afterwards, ExitStack() as teardown:
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        teardown.callback(rclpy.shutdown)
        node = maker(TABLE[name], Placement(name, f"/{name}_alone", parameters))()
        afterwards.callback(node.destroy_node)
        teardown.callback(node.close)
        executor = new_executor()
        teardown.callback(executor.shutdown)
        executor.add_node(node)
        # It takes commands only after its roll call.
        wait_until(lambda: executor.spin_once(0.05) or name != "replay" or takes_commands(node))
        for role, ends in (("publishers", node.publishers), ("readers", node.subscriptions)):
            listed = [t for t, flow in generate.FLOWS.items() if name in getattr(flow, role)]
            assert found(ends) == {
                topic.name.lstrip("/"): (
                    message_class(topic.type),
                    topic.qos.depth,
                    topic.qos.latched,
                )
                for topic in map(generate.TOPICS.get, listed)
            }


def takes_commands(node):
    return "replay/command" in found(node.subscriptions)


def found(ends):
    twins = ("emulated/display/", "emulated/audio/")
    return {
        name: (
            end.msg_type,
            end.qos_profile.depth,
            end.qos_profile.durability == DurabilityPolicy.TRANSIENT_LOCAL,
        )
        for end in ends
        if not (name := end.topic_name.rpartition("_alone")[2].lstrip("/")).startswith(
            (*ROS_OWN, *twins)
        )
    }
