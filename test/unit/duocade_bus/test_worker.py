import queue
import threading

import pytest

from duocade_bus import worker
from duocade_kit import BadInput


class Part:
    """A device, its opener and its monitor in one, which tells of all that happens to it."""

    def __init__(self):
        self.log, self.free, self.plugged = queue.Queue(), threading.Event(), True
        self.free.set()

    def open(self):
        if not self.plugged:
            raise BadInput("plug it in")
        return self

    def serve(self, wanted):
        if not self.plugged:
            raise OSError("gone")
        self.log.put(wanted)
        self.free.wait()

    def close(self):
        self.log.put("closed")

    def working(self):
        self.log.put("working")

    def failed(self, error):
        self.log.put(str(error))

    def next(self):
        return self.log.get(timeout=10)


def test_a_slow_part_gets_the_newest_state_and_is_closed_at_the_end():
    part = Part()
    part.free.clear()
    running = worker.Worker(part.open, 0, part)
    assert part.next() == 0
    for state in range(1, 100):
        running.want(state)
    part.free.set()
    assert part.next() == 99
    running.close()
    assert part.next() == "closed"


def test_a_part_that_fails_is_reported_and_opened_again(monkeypatch):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    part = Part()
    running = worker.Worker(part.open, 0, part)
    part.next()
    part.plugged = False
    running.want(1)
    assert [part.next() for _ in range(3)] == ["gone", "closed", "plug it in"]
    part.plugged = True
    assert [each for each in iter(part.next, "working") if each != "plug it in"] == [1]
    running.close()


def test_a_part_that_is_missing_at_the_start_is_bad_input():
    part = Part()
    part.plugged = False
    with pytest.raises(BadInput, match="plug it in"):
        worker.Worker(part.open, 0, part)


def test_a_part_that_is_absent_at_the_start_is_reported_and_then_used(monkeypatch):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    part = Part()
    part.plugged = False
    running = worker.Worker(part.open, 7, part, absent=True)
    assert part.next() == "plug it in"
    part.plugged = True
    assert [each for each in iter(part.next, "working") if each != "plug it in"] == [7]
    running.close()


def test_an_error_of_any_kind_is_reported_and_the_thread_lives(monkeypatch):
    class Odd(Part):
        def serve(self, wanted):
            self.log.put(1 / wanted)

        def close(self):
            raise KeyError

    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    part = Odd()
    running = worker.Worker(part.open, 0, part)
    assert part.next().startswith("unexpected ZeroDivisionError")
    running.want(2)
    assert list(iter(part.next, "working"))[-1] == 0.5
    running.close()
