"""Where a cabinet's emulated radios are, so that its nodes find them in any order."""

import os
import stat
import tempfile
from pathlib import Path

from duocade_kit import BadInput


def port_of(board: str, namespace: str) -> Path:
    """Give a path that is this user's alone, and differs by ROS domain and namespace."""
    folder = Path(tempfile.gettempdir(), f"duocade-{os.getuid()}")
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except OSError as error:
        raise BadInput(f"the emulated radios need {folder}: {error.strerror}; set TMPDIR") from None
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        raise BadInput(f"the emulated radios need {folder}, which is not yours; set TMPDIR")
    domain = os.environ.get("ROS_DOMAIN_ID", "").strip().lstrip("0") or "0"
    return folder / ".".join(filter(None, ("xbee", domain, *namespace.split("/"), board)))
