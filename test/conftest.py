import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# Without this, a value of the wrong type in a message aborts the process or wraps round.
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["ROS_DOMAIN_ID"] = "59"  # away from any cabinet that is being played


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    """Give each test its own scores, songs and recordings."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path / "log"))
    return tmp_path / "data" / "duocade"


@pytest.fixture(scope="session")
def shared_data():
    """Other projects' files, which are kept beside the checkout and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"there is no outside test data in {folder}")
    return folder
