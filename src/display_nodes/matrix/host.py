"""Checks on the computer. Where one fails, the matrix libraries would exit or crash, not raise."""

import os
from pathlib import Path

from display_nodes.matrix.parameters import HARDWARE_PULSING, LIBRARY, MAPPING, PART, PINS
from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_parts.libraries import check_access

PWM_PIN = 18


def check_host(setting: Setting, root: Path = Path("/")) -> None:
    """Raise `BadInput` unless the chosen library can run on the system under `root`."""
    pio, gpio_memory = root / "dev/pio0", root / "dev/gpiomem"
    if pio.exists():  # a Pi 5, whose PIO block both libraries use
        if not os.access(pio, os.R_OK | os.W_OK):
            raise BadInput(
                f"{PART} may not open {pio}; join the gpio group, and add the line "
                'SUBSYSTEM=="*-pio", GROUP="gpio", MODE="0660" to /etc/udev/rules.d/99-com.rules'
            )
    elif setting(LIBRARY) == "piomatter":
        raise BadInput(
            f"{PART} cannot find {pio}; update a Pi 5's firmware and kernel, "
            "or on an older Pi set library: rgbmatrix"
        )
    elif not gpio_memory.exists():
        raise BadInput(
            f"{PART} cannot find {gpio_memory} or {pio}; update a Pi 5's firmware and kernel, "
            "or use --profile emulated off a Raspberry Pi"
        )
    elif setting(HARDWARE_PULSING) and PINS[setting(MAPPING)]["OE"] == PWM_PIN:
        _check_pwm_unit(root)
    else:
        check_access(PART, gpio_memory)


def _check_pwm_unit(root: Path) -> None:
    otherwise = "or set hardware_pulsing: false and put up with some flicker"
    modules = root / "proc/modules"
    if modules.exists() and b"\nsnd_bcm2835 " in b"\n" + modules.read_bytes():
        raise BadInput(
            f"{PART} cannot share the PWM unit with the Pi's own sound; put `blacklist "
            f"snd_bcm2835` in /etc/modprobe.d/matrix.conf and restart, {otherwise}"
        )
    if not os.access(root / "dev/mem", os.R_OK | os.W_OK):
        raise BadInput(f"{PART} needs /dev/mem for the PWM unit; start it as root, {otherwise}")
