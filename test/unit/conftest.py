import pytest

from duocade_bus import worker
from support.parts import Log


@pytest.fixture
def working(monkeypatch):
    """`working(open_device, wanted)` gives a worker that retries at once, and its log."""
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.005)
    started = []

    def start(open_device, wanted=None):
        log = Log()
        started.append(worker.Worker(open_device, wanted, log))
        return started[-1], log

    yield start
    for each in started:
        each.close()
