"""A signal is obeyed even by a command that is stuck in its input."""

import os
import signal
import sys
from contextlib import suppress

import psutil
import pytest

from duocade_app.cli.main import COMMANDS
from duocade_app.graph.table import TABLE
from support.processes import Process, wait_until

QUICK = """
import sys
from duocade_app.cli.main import main
from duocade_engine.system import stop
stop.LOADING_SECONDS = 0.05
sys.exit(main())
"""


def open_to_write(pipe):
    with suppress(OSError):  # until the command has opened it to read
        return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
@pytest.mark.parametrize(
    ("words", "number", "status"),
    [
        (["run", "colors", "--script"], signal.SIGINT, 130),
        (["play", "colors", "--headless", "--config"], signal.SIGTERM, 0),
    ],
)
def test_a_signal_ends_a_command_whose_input_never_comes(words, number, status, tmp_path):
    os.mkfifo(pipe := tmp_path / "input")
    process = Process(sys.executable, "-c", QUICK, *words, pipe)
    try:
        writer = wait_until(lambda: open_to_write(pipe))
        # Python overlooks a signal that comes in the moment before a read, until that returns.
        wait_until(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        process.send_signal(number)
        assert (process.wait(10), process.out, process.err) == (status, "", "")
        os.close(writer)
    finally:
        process.end()


# The signal comes while a library loads slowly. As numpy's extensions do, it prints any exception.
SLOW_LIBRARY = """
import signal, time, traceback
from duocade_engine.system import stop
try:
    signal.raise_signal(signal.SIGTERM)
    time.sleep(5 * stop.LOADING_SECONDS)
except BaseException:
    traceback.print_exc()
    raise ImportError("it failed to import") from None
"""
STARTS = """
import builtins, os, sys, traceback
from duocade_app.cli import main
from duocade_app.graph import executable
from duocade_engine.system import stop
import duocade_kit
stop.LOADING_SECONDS, real = 0.01, builtins.__import__

def slowly(name, *rest):
    if name == "duocade_kit":  # the first that a command loads, once it has its handlers
        builtins.__import__ = real
        real("slow_library")
    return real(name, *rest)

for word in sys.argv[2:]:
    if not os.fork():
        builtins.__import__, program, sys.argv = slowly, sys.argv[1], ["duocade", word]
        sys.argv += ["colors"] * (word == "run")
        sys.argv += ["colors", "--web=0", "--record", os.environ["XDG_DATA_HOME"]] * (word=="class")
        os.dup2(2, 1)  # the doctor may print its heading before it stops
        sys.exit(vars()[program].main())
    print(word, os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize(("program", "words"), [("main", COMMANDS), ("executable", TABLE)])
def test_sigterm_while_a_library_loads_ends_each_command_and_node_with_no_traceback(
    program, words, start, tmp_path
):
    (tmp_path / "slow_library.py").write_text(SLOW_LIBRARY)
    path = os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH"))))
    env = {"PYTHONPATH": path, "SDL_VIDEODRIVER": "dummy"}
    process = start(sys.executable, "-c", STARTS, program, *words, env=env)
    assert (process.wait(120), "Traceback" in process.err) == (0, False)
    statuses = dict(line.split() for line in process.out.splitlines())
    assert statuses.keys() == words.keys()
    assert not list(tmp_path.glob("data/class.json"))  # no server was begun
    assert {*statuses.values()} <= {"0", "130", f"-{signal.SIGTERM}"}, (statuses, process.err)


SLOW_THREAD = """
import signal, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from duocade_app.failure import guarded
from duocade_engine.system import stop
stop.LOADING_SECONDS, pool, start = 0.01, ThreadPoolExecutor(1), threading.Thread.start

def start_slowly(thread):
    start(thread)
    signal.raise_signal(signal.SIGTERM)
    time.sleep(30 * stop.LOADING_SECONDS)

threading.Thread.start = start_slowly
sys.exit(guarded("test", lambda _: [pool.submit(int), time.sleep(600)]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a signal that ends a sleep")
def test_sigterm_while_a_pool_starts_its_thread_does_not_hang_the_exit(start):
    start(sys.executable, "-c", SLOW_THREAD).ends_cleanly()
