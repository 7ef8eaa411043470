"""Noticing that the desktop has sent an event, without asking it five hundred times a second."""

import ctypes
import os
import select
import threading
from collections.abc import Callable

import pygame


def x11_display() -> ctypes.c_void_p | None:
    """Give SDL's connection to the X server. Other desktops do not show theirs."""
    if pygame.display.get_driver() != "x11":
        return None
    unwrap = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    try:
        return ctypes.c_void_p(unwrap(pygame.display.get_wm_info()["display"], b"display"))
    except (KeyError, ValueError, AttributeError, pygame.error):
        return None


class X11Wakeup:
    """Calls `wake`, on its own thread, when the socket has data; and again once `answered`."""

    def __init__(self, socket: int, wake: Callable[[], object]) -> None:
        self._socket, self._wake = socket, wake
        self._closing = os.eventfd(0)
        self._listening = threading.Event()
        self._thread = threading.Thread(target=self._run, name="x11 wake-up", daemon=True)
        self._thread.start()

    def answered(self) -> None:
        self._listening.set()

    def close(self) -> None:
        os.eventfd_write(self._closing, 1)
        self._listening.set()
        self._thread.join()
        os.close(self._closing)

    def _run(self) -> None:
        while self._listening.wait():
            self._listening.clear()
            if self._closing in select.select([self._socket, self._closing], [], [])[0]:
                return
            self._wake()


def start_wakeup(wake: Callable[[], object]) -> X11Wakeup | None:
    """Watch the socket on which SDL's events arrive. Where that fails, the window must poll."""
    if not (display := x11_display()):
        return None
    try:
        return X11Wakeup(int(ctypes.CDLL("libX11.so.6").XConnectionNumber(display)), wake)
    except (OSError, AttributeError):
        return None
