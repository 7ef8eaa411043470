"""One game to a namespace.

ROS itself would go on counting a killed game for 20 s. An abstract socket goes with its process,
and is seen exactly where loopback is.
"""

import errno
import hashlib
import os
import socket

from duocade_kit import BadInput


def lock_namespace(namespace: str) -> socket.socket:
    """Hold the namespace until the socket is closed, or fail if a game already runs there."""
    namespace = "/" + namespace.strip("/")
    place = f"{os.environ.get('ROS_DOMAIN_ID') or 0} {namespace}"
    holder = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    try:
        holder.bind(f"\0duocade {hashlib.sha256(place.encode()).hexdigest()}")
    except OSError as error:
        holder.close()
        if error.errno != errno.EADDRINUSE:
            raise BadInput(f"the namespace {namespace} cannot be locked: {error}") from None
        raise BadInput(
            f"a game is already running in the namespace {namespace}; choose another with "
            "--namespace NAME, or namespace:=NAME for ros2 launch"
        ) from None
    return holder
