"""The far side of the guest's devices: what a player does to them, and what they were sent."""

import os
import re
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np
from evdev import UInput, ecodes

from support import processes

PATIENCE_SECONDS = 600  # the guest's processor is emulated, and the computer may be busy
TRACING = Path("/sys/kernel/tracing")
BUSES = Path("/sys/module/buses/parameters")
HEADER = next(Path("/sys/devices/platform").glob("gpio-sim.*/gpiochip1"))
SOUND_DRIVER = Path("/sys/bus/platform/drivers/snd_aloop")

# Each write to a pin joins the buses' bytes in the trace, in the order in which they happened.
# There the pins of all chips are numbered together.
_FIRST_PIN = int(next(HEADER.parent.glob("**/gpio/gpiochip*/base")).read_text())
_PIN_EVENTS = TRACING / "events/gpio/gpio_value"
_LINE = re.compile(r" ([\d.]+): \w+: (?:(\d+) set (\d)|(spi|i2c) (\d+) (\w+))$", re.M)
(TRACING / "buffer_size_kb").write_text("16384")


def wait_until(condition):
    return processes.wait_until(condition, PATIENCE_SECONDS)


def hold(pin, down=True):
    """Close or open a switch between a pin and ground."""
    (HEADER / f"sim_gpio{pin}/pull").write_text("pull-down" if down else "pull-up")


def level(pin):
    return int((HEADER / f"sim_gpio{pin}/value").read_text())


def set_adc(*readings):
    (BUSES / "readings").write_text(",".join(map(str, readings)))


def plug_adc(plugged):
    Path("/sys/bus/spi/drivers/spidev", "bind" if plugged else "unbind").write_text("spi0.1")


def plug_i2c(address, plugged):
    (BUSES / "unplugged_address").write_text("0" if plugged else str(address))


def plug_pad():
    """Plug in a pad with ten buttons. Closing it pulls it out."""
    buttons = list(range(ecodes.BTN_JOYSTICK, ecodes.BTN_JOYSTICK + 10))
    return UInput({ecodes.EV_KEY: buttons}, name="Test pad")


def hold_pad_button(pad, number, down=True):
    pad.write(ecodes.EV_KEY, ecodes.BTN_JOYSTICK + number, int(down))
    pad.syn()


def plug_sound_card(plugged):
    """Plug in a card whose output can be recorded, or pull it out."""
    if not SOUND_DRIVER.exists():
        subprocess.run(["insmod", os.environ["SOUND_CARD_MODULE"]], check=True)
    elif plugged:
        (SOUND_DRIVER / "bind").write_text("snd_aloop.0")
    else:  # the kernel answers only once every program has closed the card
        unbind = (SOUND_DRIVER / "unbind").write_text
        threading.Thread(target=unbind, args=["snd_aloop.0"], daemon=True).start()
        wait_until(lambda: not Path("/dev/snd/pcmC0D0p").exists())


def loudest_pitch():
    """Record a second of the sound card's output. Return its pitch in hertz, or 0 for silence."""
    record = ["arecord", "-q", "-D", "plughw:0,1", "-f", "S16_LE", "-r", "8000", "-d", "1"]
    samples = np.frombuffer(subprocess.check_output([*record, "-t", "raw"]), np.int16)
    return int(np.abs(np.fft.rfft(samples, 8000)).argmax()) if np.abs(samples).max() > 100 else 0


class Trace:
    """What the kernel's pins and buses are given from now on. Emulators decode it."""

    def __init__(self, ignored_pin=99):
        (_PIN_EVENTS / "filter").write_text(f"get == 0 && gpio != {_FIRST_PIN + ignored_pin}")
        (_PIN_EVENTS / "enable").write_text("1")
        (TRACING / "trace").write_text("")
        self.writes = []  # (seconds, pin, level)
        self.boards, self.text_lcds = [], []

    def update(self):
        pipe, text = os.open(TRACING / "trace_pipe", os.O_RDONLY | os.O_NONBLOCK), b""
        with suppress(BlockingIOError):
            while chunk := os.read(pipe, 65536):
                text += chunk
        os.close(pipe)
        for seconds, pin, high, bus, place, sent in _LINE.findall(text.decode()):
            if bus:
                self._send(bus, int(place), list(bytes.fromhex(sent)))
                continue
            number = int(pin) - _FIRST_PIN
            self.writes.append((float(seconds), number, int(high)))
            for board in self.boards:
                board.gpio_write(0, number, int(high))

    def until(self, condition):
        return wait_until(lambda: self.update() or condition())

    def levels(self, pin):
        self.update()
        return [high for _, each, high in self.writes if each == pin]

    def _send(self, bus, place, sent):
        for board in self.boards:
            chip = board.chips.get((0, place)) if bus == "spi" else board.i2c_chips.get((1, place))
            if chip:
                chip(sent)
        for lcd in self.text_lcds if (bus, place) == ("i2c", 0x27) else ():
            lcd.write_byte(place, *sent)
