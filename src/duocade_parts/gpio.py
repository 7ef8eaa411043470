"""The header's pins, through lgpio and the kernel's GPIO character device."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from duocade_kit import BadInput, Number
from duocade_parts.libraries import check_access, require

DEVICES = Path("/dev")
GPIO_CHIP = Number(
    "gpio_chip", -1, "the N of /dev/gpiochipN, or -1 to find it by its label", low=-1, high=9999
)

# The chip's number has moved between kernels, but its label has not.
_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
_PULLED_UP = (2, 3)  # by resistors on the Pi
_LGPIO_REMEDY = "install it with: sudo apt install python3-lgpio"
_importing = threading.Lock()

Edge = Callable[[bool, int], None]  # the new level, and its microsecond on the monotonic clock


class Gpio:
    """Pins by BCM number. Taking one raises `BadInput`, and using one `OSError`."""

    def __init__(self, part: str, lgpio: Any, chip: int) -> None:
        self._part, self._lgpio = part, lgpio
        self._handle = lgpio.gpiochip_open(chip)
        self._pins: list[int] = []
        self._callbacks: list[Any] = []
        self._waves: set[int] = set()

    def take_output(self, number: int, level: bool = False) -> None:
        """Make a pin an output that has that level from its first moment."""
        with self._taking(number):
            self._lgpio.gpio_claim_output(self._handle, number, int(level))

    def take_input(self, number: int, *, pull_up: bool, edge: Edge) -> None:
        """Have `edge` called, on any thread, for every change, however brief."""
        if number in _PULLED_UP and not pull_up:
            raise BadInput(
                f"{self._part} cannot take GPIO{number}: a resistor on the Pi pulls it up; "
                "wire its switch to ground, or choose another pin"
            )

        def changed(chip: int, pin: int, level: int, nanoseconds: int) -> None:
            edge(bool(level), nanoseconds // 1000)

        lgpio = self._lgpio
        with self._taking(number):
            self._callbacks.append(lgpio.callback(self._handle, number, lgpio.BOTH_EDGES, changed))
            pull = lgpio.SET_PULL_UP if pull_up else lgpio.SET_PULL_DOWN
            lgpio.gpio_claim_alert(self._handle, number, lgpio.BOTH_EDGES, pull)

    def read(self, number: int) -> bool:
        with self._using(number):
            return bool(self._lgpio.gpio_read(self._handle, number))

    def write(self, number: int, level: bool) -> None:
        with self._using(number):
            if number in self._waves:
                self._waves.remove(number)
                self._lgpio.tx_pwm(self._handle, number, 0, 0)
            self._lgpio.gpio_write(self._handle, number, int(level))

    def square_wave(self, number: int, hertz: float, high: float = 0.5) -> None:
        """Pulse an output, high for that share of the time, until it is next written."""
        with self._using(number):
            self._lgpio.tx_pwm(self._handle, number, hertz, 100 * high)
            self._waves.add(number)

    def dim(self, number: int, high: float) -> None:
        """Hold an output high for that share of the time, too fast for the eye to follow."""
        if 0 < high < 1:
            self.square_wave(number, 200, high)
        else:
            self.write(number, bool(high))

    def close(self) -> None:
        for callback in self._callbacks:
            callback.cancel()
        for number in tuple(self._waves):
            with suppress(OSError):
                self.write(number, False)
        for number in self._pins:
            with suppress(self._lgpio.error):
                self._lgpio.gpio_free(self._handle, number)
        with suppress(self._lgpio.error):
            self._lgpio.gpiochip_close(self._handle)

    @contextmanager
    def _taking(self, number: int) -> Iterator[None]:
        try:
            yield
        except self._lgpio.error as error:
            raise BadInput(
                f"{self._part} cannot take GPIO{number}: {error}; stop the program that holds it, "
                "run `duocade provision` if a bus does, or choose another pin"
            ) from None
        self._pins.append(number)

    @contextmanager
    def _using(self, number: int) -> Iterator[None]:
        try:
            yield
        except self._lgpio.error as error:
            raise OSError(f"{self._part} lost GPIO{number}: {error}") from None


def open_gpio(part: str, chip: int) -> Gpio:
    """Open the real header."""
    found = sorted(DEVICES.glob("gpiochip[0-9]*")) if chip < 0 else []
    paths = found or [DEVICES / f"gpiochip{max(chip, 0)}"]
    for path in paths:
        check_access(part, path)
    lgpio = _import_lgpio(part)
    try:
        return Gpio(part, lgpio, chip if chip >= 0 else _find_header(part, lgpio, paths))
    except lgpio.error as error:
        raise BadInput(f"{part} cannot open the GPIO chip: {error}; check gpio_chip") from None


def _import_lgpio(part: str) -> Any:
    """Import it from a folder of its own.

    The import makes a pipe of a fixed name in the working directory. Of two processes that did so
    in one folder, one could lose its pipe, and with it every edge.
    """
    from tempfile import TemporaryDirectory

    with _importing, ExitStack() as stack:
        if "lgpio" not in sys.modules:
            folder = stack.enter_context(TemporaryDirectory(prefix="duocade-"))
            stack.callback(os.chdir, Path.cwd())
            os.chdir(folder)
        lgpio = require("lgpio", part, _LGPIO_REMEDY)
    if not hasattr(lgpio, "gpiochip_open"):
        raise BadInput(f"{part} needs lgpio, and the release here is empty; {_LGPIO_REMEDY}")
    return lgpio


def _find_header(part: str, lgpio: Any, paths: list[Path]) -> int:
    seen = []
    for path in paths:
        number = int(path.name.removeprefix("gpiochip"))
        handle = lgpio.gpiochip_open(number)
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label in _LABELS:
            return number
        seen.append(f"{number} ({label})")
    raise BadInput(
        f"{part} finds no Raspberry Pi header; use --profile emulated, "
        f"or on another kind of board set gpio_chip to {' or '.join(seen)}"
    )
