"""Where a user's scores, songs, sounds and recordings live."""

from pathlib import Path

from platformdirs import user_data_path


def data_home() -> Path:
    """Give `$XDG_DATA_HOME/duocade`, which may not exist yet."""
    return user_data_path("duocade")
