"""Starting the product's real executables, and making sure that none is left behind."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DUOCADE = shutil.which("duocade", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
PATIENCE_SECONDS = 30


def wait_until(condition, timeout=PATIENCE_SECONDS):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {timeout} s in vain"
        time.sleep(0.01)
    return result


class Process(subprocess.Popen):
    """A process in a group of its own, whose output can be read while it runs."""

    def __init__(self, *command, env=None):
        self._files = [tempfile.TemporaryFile("a+") for _ in range(2)]  # noqa: SIM115
        super().__init__(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=self._files[0],
            stderr=self._files[1],
            env={k: v for k, v in (os.environ | (env or {})).items() if v is not None},
            start_new_session=True,
        )

    def _read(self, index):
        return os.pread(self._files[index].fileno(), 2**24, 0).decode()

    @property
    def out(self):
        return self._read(0)

    @property
    def err(self):
        return self._read(1)

    def result(self, timeout=PATIENCE_SECONDS):
        """Wait for a clean exit, and give what `--json` printed."""
        assert self.wait(timeout) == 0, self.err
        return json.loads(self.out.splitlines()[-1])

    def interrupt(self):
        """Press Ctrl-C, and check that it ends cleanly."""
        os.killpg(self.pid, signal.SIGINT)
        self.ends_cleanly()

    def ends_cleanly(self):
        assert self.wait(PATIENCE_SECONDS) == 0, self.err
        assert "Traceback" not in self.err, self.err

    def end(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()
        for file in self._files:
            file.close()
