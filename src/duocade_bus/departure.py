"""Leaving the graph without a hang.

Before Fast DDS ends a participant it takes the listener off, waiting with no time limit for any
call to it. In the wheels' build that wait overflows, and spins for ever if the listener is just
then hearing of another process (Fast-DDS issue 6513). A whole graph that stops at once invites
that, so the listener is taken off here first, with a limit.
"""

from contextlib import suppress
from ctypes import CDLL, c_int64, c_void_p
from importlib.util import find_spec

import rclpy
from rclpy.exceptions import InvalidHandle
from rclpy.node import Node

_WAIT_SECONDS = 5
# rmw_fastrtps_cpp::get_domain_participant(rmw_node_t *)
_PARTICIPANT = "_ZN16rmw_fastrtps_cpp22get_domain_participantEP10rmw_node_s"
# DomainParticipant::set_listener(DomainParticipantListener *, std::chrono::seconds)
_SET_LISTENER = (
    "_ZN8eprosima7fastdds3dds17DomainParticipant12set_listener"
    "EPNS1_25DomainParticipantListenerENSt6chrono8durationIlSt5ratioILl1ELl1EEEE"
)


def stop_discovering(node: Node) -> None:
    """Stop listening for discovery events. The node's own departure is still announced."""
    from_wheels = find_spec("ros_wheels_bootstrapper")
    if not from_wheels or rclpy.get_rmw_implementation_identifier() != "rmw_fastrtps_cpp":
        return
    rmw = CDLL("librmw_fastrtps_cpp.so")
    rmw_node_of, participant_of = CDLL("librcl.so")["rcl_node_get_rmw_handle"], rmw[_PARTICIPANT]
    rmw_node_of.restype = participant_of.restype = c_void_p
    with suppress(InvalidHandle), node.handle:
        participant = participant_of(c_void_p(rmw_node_of(c_void_p(node.handle.pointer))))
        rmw[_SET_LISTENER](c_void_p(participant), None, c_int64(_WAIT_SECONDS))
