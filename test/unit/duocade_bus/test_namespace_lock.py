import errno
import os
import socket
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from duocade_bus.namespace_lock import lock_namespace
from duocade_kit import BadInput

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="abstract sockets are Linux's")
NAMESPACE = f"locked_{os.getpid()}"


def test_a_second_game_is_refused_with_the_process_that_holds_the_namespace():
    running = f"already running in the namespace /{NAMESPACE}, as process {os.getpid()}"
    with closing(lock_namespace(NAMESPACE)), pytest.raises(BadInput, match=running):
        lock_namespace(f"/{NAMESPACE}/")
    lock_namespace(NAMESPACE).close()


def test_another_bind_error_is_not_taken_for_a_running_game(monkeypatch):
    denied = OSError(errno.EACCES, "Permission denied")
    monkeypatch.setattr(socket.socket, "bind", Mock(side_effect=denied))
    with pytest.raises(BadInput, match=r"cannot be locked: .*Permission denied"):
        lock_namespace(NAMESPACE)
