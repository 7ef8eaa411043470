import pytest

from duocade_bus.testing import Player
from support.domains import free_domain
from support.processes import DUOCADE, Process


@pytest.fixture(autouse=True)
def domain(monkeypatch):
    """Keep each test's graph apart, on loopback, and off the desktop."""
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "FASTRTPS_DEFAULT_PROFILES_FILE"):
        monkeypatch.delenv(name, raising=False)
    with free_domain() as number:
        monkeypatch.setenv("ROS_DOMAIN_ID", number)
        yield number


@pytest.fixture
def start():
    """`start(*command, env={...})` gives a `Process`. In `env`, None removes a variable."""
    started = []

    def start(*command, env=None):
        started.append(Process(*command, env=env))
        return started[-1]

    yield start
    for process in started:
        if process.err:
            print(" ".join(process.args), process.err, sep="\n")  # shown if the test failed
        process.end()


@pytest.fixture
def duocade(start):
    """`duocade("play", "colors", "--headless")` starts the command."""
    return lambda *arguments, env=None: start(DUOCADE, *arguments, env=env)


@pytest.fixture
def player(domain):
    with Player() as player:
        yield player
