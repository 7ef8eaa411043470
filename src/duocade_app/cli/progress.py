"""The progress bar. It is drawn on stderr, and only if that is a terminal."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """Show a bar, and yield a function that is told how many are done.

    With no `total` there is only a count, which appears after a second.
    """
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm  # slow to load

    tqdm.monitor_interval = 0  # its thread would keep workers from being forked
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which Ctrl-C would leak
    delay, rows = int(total is None), 20  # it would hide on a terminal that reports no rows
    with tqdm(total=total, unit=unit, leave=False, miniters=1, delay=delay, nrows=rows) as bar:
        yield lambda done: bar.update(done - bar.n)


def with_progress(items: Iterable[T], total: int, unit: str) -> Iterator[T]:
    """Yield the items, and show how many of them are done."""
    with progress_bar(total, unit) as advance_to:
        for done, item in enumerate(items, 1):
            yield item
            advance_to(done)


def map_with_progress(work: Callable[[T], R], items: Sequence[T], unit: str) -> Iterator[R]:
    """Do as `map_on_cores`, and show how far it is."""
    from duocade_engine.system.workers import map_on_cores  # most commands need no processes

    return with_progress(map_on_cores(work, items), len(items), unit)


def above_progress() -> AbstractContextManager[None]:
    """Return a context in which to print while a bar may be on show."""
    if not sys.stderr.isatty():
        return nullcontext()
    from tqdm import tqdm

    return tqdm.external_write_mode(nolock=True)
