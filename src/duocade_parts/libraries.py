"""Hardware libraries and device files, with a remedy for each way in which they can be absent."""

import errno
import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from duocade_kit import BadInput

INSTALL = "install it as docs/install.md says, such as with pip install '.[hardware]'"

# By how a device file's name begins: how to make it appear, and Raspberry Pi OS's group for it.
_KINDS = {
    "spidev": ("turn SPI on (sudo raspi-config nonint do_spi 0) and restart", "spi"),
    "i2c": ("turn I2C on (sudo raspi-config nonint do_i2c 0) and restart", "i2c"),
    "gpiochip": ("check gpio_chip, or use --profile emulated off a Raspberry Pi", "gpio"),
    "event": ("plug it in", "input"),
    "": ("check its cable and its name", "dialout"),
}


def require(module: str, part: str, remedy: str = INSTALL) -> Any:
    """Import a library that only this part needs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        missing = (error.name or module).partition(".")[0]
        raise BadInput(f"{part} needs the Python library {missing}; {remedy}") from None


def unreachable(part: str, path: str | Path, error: OSError) -> BadInput:
    """Explain why a device file would not open."""
    path = Path(path)
    appear, group = next(kind for start, kind in _KINDS.items() if path.name.startswith(start))
    if error.errno in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
        return BadInput(f"{part} cannot find {path}; {appear}")
    if error.errno in (errno.EACCES, errno.EPERM):
        with suppress(OSError, KeyError):
            group = path.group() if path.stat().st_gid else group
        return BadInput(
            f"{part} may not open {path}; join the {group} group "
            f"(sudo usermod -aG {group} $USER) and log in again"
        )
    if error.errno == errno.EBUSY:
        return BadInput(f"{part} finds {path} busy; stop the other program that uses it")
    return BadInput(f"{part} cannot use {path}: {error.strerror or error}; check its wiring")


@contextmanager
def opening(part: str, path: str | Path) -> Iterator[None]:
    """Turn an `OSError` from opening that device file into `BadInput` with a remedy."""
    try:
        yield
    except OSError as error:
        raise unreachable(part, path, error) from None


def check_access(part: str, path: Path) -> None:
    """Do likewise beforehand, for a library that would not say why it failed."""
    with opening(part, path):
        path.stat()
        if not os.access(path, os.R_OK | os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
