"""How a process reports bad input."""

import os
import sys
from collections.abc import Callable

from duocade_engine.stop import Stop

BAD_INPUT = 2


def guarded(program: str, main: Callable[[Stop], int]) -> int:
    """Run `main`, with Ctrl-C as a flag and `BadInput` as one message and exit status 2."""
    stop = Stop()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a thread for each core
    from duocade_kit import BadInput  # after the handlers, because numpy takes a while

    try:
        return main(stop)
    except BadInput as error:
        print(f"{program}: {error}", file=sys.stderr)
        return BAD_INPUT
    finally:
        Stop.ignore_from_now()
