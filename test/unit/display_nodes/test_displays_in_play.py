"""Each display's driver on its worker thread."""

import threading
from types import SimpleNamespace

import pytest

from display_nodes.graphic_lcd.driver import open_graphic_lcd
from display_nodes.graphic_lcd.emulator import EmulatedGraphicLcd
from display_nodes.matrix.driver import open_matrix
from display_nodes.matrix.emulator import EmulatedMatrix
from display_nodes.text_lcd.driver import open_text_lcd
from display_nodes.text_lcd.emulator import EmulatedTextLcd
from duocade_bus import worker
from duocade_kit import TextFrame
from duocade_kit.parameters import settings
from duocade_kit.screens import DARK
from duocade_parts.emulated.observed import Observed
from support.processes import wait_until

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")


class Rig:
    """`screen(n)` gives the nth of some different screens, and 0 is dark."""

    def __init__(self, open_display, emulator, fuse, screen):
        self.emulator, self.fuse, self.screen = emulator, fuse, screen
        self.seen, self.health, self.threads = [], [], set()
        self.free = threading.Event()
        self.free.set()
        monitor = SimpleNamespace(
            working=lambda: self.health.append("working"), failed=self.health.append
        )
        self.worker = worker.Worker(
            lambda: Observed(open_display(), self._look), screen(0), monitor
        )
        self.wait_for(0)

    def want(self, number):
        self.worker.want(self.screen(number))

    def wait_for(self, number):
        wait_until(lambda: self.seen[-1:] == [self.screen(number)])

    def _look(self):
        self.threads.add(threading.current_thread())
        self.seen.append(shown := self.emulator.shown())
        if shown != self.screen(0):  # the test may clear it while the first is being looked at
            self.free.wait()


def dots(dark):
    return lambda number: (b"\xff" * number).ljust(len(dark), b"\0")


def text(number):
    return TextFrame((("#" * number).ljust(20), *DARK.text.lines[1:]))


@pytest.fixture(params=["rgbmatrix", "piomatter", "graphic_lcd", "text_lcd"])
def rig(request, monkeypatch):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0.01)
    setting = settings({"library": request.param})
    if request.param == "graphic_lcd":
        lcd = EmulatedGraphicLcd(setting)
        rig = Rig(lambda: open_graphic_lcd(setting, lcd.board), lcd, lcd.board, dots(DARK.lcd))
    elif request.param == "text_lcd":
        lcd = EmulatedTextLcd(setting)
        rig = Rig(lambda: open_text_lcd(setting, lcd), lcd, lcd, text)
    else:
        panel = EmulatedMatrix(setting)
        rig = Rig(lambda: open_matrix(setting, panel.library), panel, panel, dots(DARK.matrix))
    yield rig
    rig.free.set()
    rig.worker.close()


def test_a_slow_display_goes_straight_to_the_newest_frame_from_its_one_thread(rig):
    rig.free.clear()
    rig.want(1)
    rig.wait_for(1)
    for number in range(2, 20):
        rig.want(number)
    rig.free.set()
    rig.wait_for(19)
    assert set(rig.seen) <= {rig.screen(number) for number in (0, 1, 19)}
    assert len(rig.threads - {threading.current_thread()}) == len(rig.threads) == 1


def test_a_failure_in_play_is_reported_and_the_picture_comes_back_by_itself(rig):
    rig.fuse.broken = True
    rig.want(5)
    wait_until(lambda: len(rig.health) >= 2)  # it has been tried again, too
    assert "working" not in rig.health
    rig.fuse.broken = False
    wait_until(lambda: rig.health[-1] == "working")
    assert rig.emulator.shown() == rig.screen(5)


def test_the_display_is_dark_at_exit(rig):
    rig.want(5)
    rig.wait_for(5)
    rig.worker.close()
    assert rig.emulator.shown() == rig.screen(0)
