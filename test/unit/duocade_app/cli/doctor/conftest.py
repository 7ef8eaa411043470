import os

import pytest

from duocade_app.cli.doctor import computer


@pytest.fixture(autouse=True)
def apart(monkeypatch):
    """Keep off the desktop and other tests' games, and spare the second that ROS takes."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("ROS_DOMAIN_ID", f"doctor {os.getpid()}")  # no node is ever made
    monkeypatch.setattr(computer, "ROS_IMPORTS", "pass")
