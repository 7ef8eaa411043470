"""The package's installed files."""

import os
import sys
from pathlib import Path


def share_folder() -> Path:
    """Find `config`, `launch` and `msg`: in the source, beside a wheel or in a workspace."""
    prefixes = [sys.prefix, *os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)]
    installed = [Path(prefix, "share", "duocade") for prefix in prefixes if prefix]
    folders = [Path(__file__).resolve().parents[2], *installed]
    return next(folder for folder in folders if (folder / "config" / "loopback.xml").exists())
