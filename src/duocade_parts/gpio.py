"""The header's pins, through a gpiozero pin factory that is always named, and never guessed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from duocade_kit import SECOND_US, BadInput, Number
from duocade_parts.libraries import check_access, require

DEVICES = Path("/dev")
GPIO_CHIP = Number(
    "gpio_chip", -1, "the N of /dev/gpiochipN, or -1 to find it by its label", low=-1, high=9999
)

# The chip's number has moved between kernels, but its label has not.
_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
_LGPIO_REMEDY = "install it with: pip install 'lgpio>=0.2.2', or sudo apt install python3-lgpio"

Edge = Callable[[bool, int], None]  # the new level, and its microsecond on the monotonic clock


class Gpio:
    """Pins by BCM number. Taking one raises `BadInput`, and using one `OSError`."""

    def __init__(self, part: str, factory: Any, errors: tuple[type[Exception], ...]) -> None:
        self._part, self._factory, self._errors = part, factory, errors
        self._pins: dict[int, Any] = {}
        self._listeners: list[object] = []  # gpiozero holds them only weakly

    def take_output(self, number: int, level: bool = False) -> None:
        with self._taking(number) as pin:
            pin.output_with_state(level)

    def take_input(self, number: int, *, pull_up: bool, edge: Edge) -> None:
        """Have `edge` called, on any thread, for every change, however brief."""

        def changed(seconds: float, level: int) -> None:
            edge(bool(level), round(seconds * SECOND_US))

        self._listeners.append(changed)
        with self._taking(number) as pin:
            pin.input_with_pull("up" if pull_up else "down")
            pin.bounce = None  # lgpio's own debounce delays a press, and hides a short tap
            pin.edges = "both"
            pin.when_changed = changed

    def read(self, number: int) -> bool:
        with self._using(number) as pin:
            return bool(pin.state)

    def write(self, number: int, level: bool) -> None:
        with self._using(number) as pin:
            if pin.frequency:
                pin.frequency = None
            pin.state = level

    def square_wave(self, number: int, hertz: float, high: float = 0.5) -> None:
        """Swing an output, high for that share of the time, until it is next written."""
        with self._using(number) as pin:
            pin.frequency = hertz
            pin.state = high

    def close(self) -> None:
        for pin in self._pins.values():
            with suppress(*self._errors):
                pin.when_changed = None
        with suppress(*self._errors):
            self._factory.close()

    @contextmanager
    def _taking(self, number: int) -> Iterator[Any]:
        try:
            self._pins[number] = self._factory.pin(number)
            yield self._pins[number]
        except self._errors as error:
            raise BadInput(
                f"{self._part} cannot take GPIO{number}: {error}; choose another pin, or stop "
                "the program or the overlay that holds it"
            ) from None

    @contextmanager
    def _using(self, number: int) -> Iterator[Any]:
        try:
            yield self._pins[number]
        except self._errors as error:
            raise OSError(f"{self._part} lost GPIO{number}: {error}") from None


def open_gpio(part: str, chip: int) -> Gpio:
    """Open the real header with lgpio."""
    gpiozero = require("gpiozero", part)
    found = sorted(DEVICES.glob("gpiochip[0-9]*")) if chip < 0 else []
    paths = found or [DEVICES / f"gpiochip{max(chip, 0)}"]
    for path in paths:
        check_access(part, path)
    lgpio = _import_lgpio(part)
    try:
        number = chip if chip >= 0 else _find_header(part, lgpio, paths)
        factory = require("gpiozero.pins.lgpio", part).LGPIOFactory(chip=number)
    except (gpiozero.GPIOZeroError, lgpio.error) as error:
        raise BadInput(f"{part} cannot open the GPIO chip: {error}; check gpio_chip") from None
    # A process's factories share one table of pins, so closing one would close the others' too.
    factory.pins = {}
    return Gpio(part, factory, (gpiozero.GPIOZeroError, lgpio.error))


def _import_lgpio(part: str) -> Any:
    try:
        lgpio = require("lgpio", part, _LGPIO_REMEDY)
    except OSError:
        raise BadInput(
            f"{part} needs lgpio, which makes a pipe in the working directory; "
            "start from a directory that you can write to"
        ) from None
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
    raise BadInput(f"{part} finds no Raspberry Pi header; set gpio_chip to {' or '.join(seen)}")
