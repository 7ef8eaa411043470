"""The serial link: press to flip across it, and the size of the Arduino's sketch."""

import random
import subprocess
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from input_nodes.links.serial.emulator import press_wire_us
from latency import measure
from support import arduino
from support.serial_line import Cable
from support.xvfb import Xvfb
from table import Row, ratio_row

GAME, ROUNDS, PRESSES = "space_invaders", 7, 32


def _sketch_rows() -> Iterator[Row]:
    """Use the fullest table for an Uno, and make it work hard, so that its stack counts too."""
    with closing(arduino.Arduino("all_five")) as board:
        cable = Cable(board, loss_percent=10, noise_percent=10).up()
        for step in range(50):
            board.set(stick_x=80 * step)
            cable.tap("p1_a", held=9000)
        ram = board.ram_used
    sizes = subprocess.check_output(["avr-size", board.elf], text=True).splitlines()[1].split()
    flash = int(sizes[0]) + int(sizes[1])
    for name, used, whole in (("flash", flash, arduino.UNO_FLASH), ("RAM", ram, arduino.UNO_RAM)):
        detail = f"{used} bytes of {whole}"
        yield Row(f"the sketch's {name}, to an Uno's", used / whole, ("<=", 0.5), detail)


def rows(desktop: Xvfb) -> Iterator[Row]:
    dice = random.Random(1)

    def p50(layout: str) -> float:
        return median(measure(layout, GAME, desktop, dice, PRESSES)[0])

    wire_ms = press_wire_us() / 1000
    pairs = [(p50("serial"), p50("a process a node") + wire_ms) for _ in range(ROUNDS)]
    name = f"{GAME}: press to flip, serial line, p50"
    yield ratio_row(name, pairs, ("<=", 1.25), "{:.2f} ms to {:.2f}")
    if not arduino.HAS_TOOLS:
        raise SystemExit(f"the sketch's rows need: sudo apt install {arduino.PACKAGES}")
    yield from _sketch_rows()
