"""An error in an author's code, told in the author's terms."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from traceback import TracebackException

import duocade_kit
from duocade_kit import BadInput

STUCK_SECONDS = 5  # of processor time, so that a busy machine is no cause

# Frames in these are left out of a traceback.
_MACHINERY = (
    f"{Path(duocade_kit.__file__).parent}{os.sep}",
    f"{Path(__file__).parent}{os.sep}",
    f"{Path(__file__).parents[2] / 'duocade_app' / 'cli' / 'check'}{os.sep}",
    str(Path(__file__).parents[1] / "resources.py"),
    contextlib.__file__,
    "<frozen importlib",
    "<string>",
)


class Stuck(BaseException):
    """Not an `Exception`, or an endless loop might catch it."""

    __module__ = "builtins"  # so that a traceback gives the bare name


ERRORS = (Exception, SystemExit, Stuck)


@contextlib.contextmanager
def watchdog() -> Iterator[None]:
    """Interrupt an endless loop, which would outlast even Ctrl-C. Windows has no such timer."""
    if threading.current_thread() is not threading.main_thread() or not hasattr(
        signal, "setitimer"
    ):
        yield
        return
    if signal.getsignal(signal.SIGVTALRM) is not _give_up:
        signal.signal(signal.SIGVTALRM, _give_up)
    outer, _ = signal.setitimer(signal.ITIMER_VIRTUAL, STUCK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, outer)


def _give_up(*_: object) -> None:
    raise Stuck(f"this ran for {STUCK_SECONDS} s; is there a loop that never ends?")


def traceback_of(error: BaseException) -> str:
    told = _authors_part(error)
    text = "".join(told.format()).rstrip()
    return text.replace(f"{BadInput.__module__}.", "")


def headline_of(error: BaseException) -> str:
    """Say in one line what went wrong, and where."""
    told = _authors_part(error)
    what = list(told.format_exception_only())[-1].splitlines()[0]
    what = str(error) if isinstance(error, BadInput) else what.rpartition("duocade_kit.errors.")[2]
    return f"line {told.stack[-1].lineno}: {what}" if told.stack else what


def print_error(text: str) -> None:
    print(f"duocade: {text}", file=sys.stderr)


def _authors_part(error: BaseException) -> TracebackException:
    told = TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(_MACHINERY)]
    return told
