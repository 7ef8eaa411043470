"""Running the `duocade` command without the cost of a process."""

import contextlib
import io
import signal
from dataclasses import dataclass

from duocade_app.cli.main import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def command(*words):
    signals = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    handlers = {number: signal.getsignal(number) for number in signals}
    try:
        with (
            contextlib.redirect_stdout(io.StringIO()) as out,
            contextlib.redirect_stderr(io.StringIO()) as err,
        ):
            status = main([str(word) for word in words])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return Outcome(status, out.getvalue(), err.getvalue())
