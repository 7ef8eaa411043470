"""A ROS domain that no other test run on this machine is using."""

import contextlib
import fcntl
import tempfile
from pathlib import Path

# Up to 101, a domain's ports lie below those that Linux hands out at random.
DOMAINS = range(60, 102)


@contextlib.contextmanager
def free_domain():
    for domain in DOMAINS:
        with Path(tempfile.gettempdir(), f"duocade-domain-{domain}.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield str(domain)
            return
    raise RuntimeError("every test domain is in use")
