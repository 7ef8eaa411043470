"""An object in another process, whose methods this one calls.

`multiprocessing` will not do. It either forks, which is unsafe beside the threads of a learning
library, or runs the user's script again, which then needs a `__main__` guard.
"""

import os
import pickle
import select
import signal
import subprocess
import sys
import time
import traceback
import weakref
from contextlib import suppress
from io import BufferedReader
from typing import IO, Any, cast

import cloudpickle  # type: ignore[import-untyped]

# What a game prints, even as it is imported, goes to standard error and not among the replies.
_PROGRAM = """
import os, sys
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.path[:] = sys.argv[1:]
from duocade_gym.worker import serve
serve(sys.stdin.buffer, replies)
"""
_PIPE_BYTES = 2**18  # so that a worker need not wait while its pictures are read
_POLL_SECONDS = 0.0005


class WorkerError(RuntimeError):
    """A worker's process ended, or the traceback of an exception in it."""


class Worker:
    """A process that holds what `make()` returns. It ends with this object, or with this process.

    `receive` returns None once the object is made, and then the result of each `send`.
    """

    def __init__(self, make: Any) -> None:
        recipe = cloudpickle.dumps(make)
        self._process = process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the user's program
        )
        self.stop = weakref.finalize(self, _stop, process)
        self._requests = cast(IO[bytes], process.stdin)
        self._replies = cast(BufferedReader, process.stdout)
        self._write(pickle.dumps(recipe))

    def send(self, method: str, *arguments: Any) -> None:
        """Begin a call of one of the object's methods."""
        if self._owes_reply:  # Ctrl-C or an error cut the last call short
            self._read()
        self._write(pickle.dumps((method, arguments)))

    def receive(self) -> Any:
        """Wait for the call's result and return it, or raise its exception."""
        result, trace = self._read()
        if not trace:
            return result
        try:
            error = pickle.loads(result)
        except Exception:
            raise WorkerError(trace) from None
        raise error from WorkerError(trace)

    def _write(self, request: bytes) -> None:
        self._owes_reply = True
        with suppress(OSError, ValueError):  # it has ended, which `_read` reports
            self._requests.write(request)
            self._requests.flush()

    def _read(self) -> tuple[Any, str]:
        if not self.stop.alive or not _wait_for(self._replies):
            self.stop()
            raise WorkerError(f"a worker has ended, with status {self._process.returncode}")
        try:
            reply: tuple[Any, str] = pickle.load(self._replies)
            self._owes_reply = False
        except BaseException:  # no later reply could be read after half of this one
            self.stop()
            raise
        return reply


def _wait_for(pipe: BufferedReader) -> bool:
    """Wait until a pipe has something to read, and return False if it is closed instead.

    At first it polls. A process that sleeps is slow to wake, and often wakes on the other's core.
    """
    if sys.platform == "linux":
        give_up, watch = time.perf_counter() + _POLL_SECONDS, select.poll()
        watch.register(pipe, select.POLLIN)
        while not watch.poll(0) and time.perf_counter() < give_up:
            os.sched_yield()
    return bool(pipe.peek(1))


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # this closes its pipes, and waits for it
        process.kill()


def serve(requests: BufferedReader, replies: IO[bytes]) -> None:
    """Make the object, and answer each request until the other process has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import fcntl

        with suppress(PermissionError):  # a user's pipes have a limit in all
            fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    served = None
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            _wait_for(requests)
            request = pickle.load(requests)
            try:
                if served is None:
                    served, result = pickle.loads(request)(), None
                else:
                    result = getattr(served, request[0])(*request[1])
                reply = pickle.dumps((result, ""), pickle.HIGHEST_PROTOCOL)
            except Exception as error:
                reply = pickle.dumps((_pickled(error), traceback.format_exc()))
            sys.stdout.flush()
            replies.write(reply)
            replies.flush()


def _pickled(error: Exception) -> bytes:
    """Return an exception as bytes, or no bytes if it holds what cannot be pickled."""
    try:
        return bytes(cloudpickle.dumps(error))
    except Exception:
        return b""
