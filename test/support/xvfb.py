"""A desktop of a test's own, with real key and mouse events."""

import ctypes
import ctypes.util
import os
import shutil
import subprocess

import pytest

from support.processes import PATIENCE_SECONDS, Process, wait_until


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("window", ctypes.c_ulong),
        ("message_type", ctypes.c_ulong),
        ("format", ctypes.c_int),
        ("data", ctypes.c_long * 17),  # with the padding of the XEvent union
    )


class Xvfb:
    """Use it in a `with` statement, and start programs with its `env`."""

    def __init__(self, size="1280x800"):
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            pytest.skip("the window's live tests need Xvfb and xdotool")
        screen = ("-screen", "0", f"{size}x24")
        self._server = Process("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)
        wait_until(lambda: self._server.out.endswith("\n") or self._server.poll() is not None)
        assert self._server.poll() is None, self._server.err
        self.env = {"DISPLAY": f":{self._server.out.strip()}", "SDL_VIDEODRIVER": "x11"}
        self.window = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.terminate()  # unlike a kill, this removes its socket
        self._server.wait(PATIENCE_SECONDS)
        self._server.end()

    def xdotool(self, *words, check=True):
        command = ["xdotool", *map(str, words)]
        env = os.environ | self.env
        done = subprocess.run(
            command, env=env, capture_output=True, text=True, check=check, timeout=PATIENCE_SECONDS
        )
        return done.stdout.strip()

    def focus(self, title=" - Duocade"):
        """Wait for a window with that in its title, and give it the keyboard.

        By default that is once it shows a game.
        """
        # A search by name misses it: SDL gives the name in an encoding that xdotool skips.
        search = ("search", "--onlyvisible", "--class", "duocade")
        wait_until(lambda: title in self.xdotool(*search, "getwindowname", check=False))
        self.window = self.xdotool(*search).split()[0]
        self.xdotool("windowfocus", "--sync", self.window)

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def tap(self, *keys):
        """Press and release each in turn. Keys have X's names: `space`, `Return`, `KP_Home`."""
        self.xdotool("key", *keys)

    def hold(self, *keys):
        self.xdotool("keydown", *keys)

    def release(self, *keys):
        self.xdotool("keyup", *keys)

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y):
        self.point(x, y)
        self.xdotool("click", 1)

    def close_window(self):
        """Do what a window manager does when the close button is clicked."""
        x11 = ctypes.CDLL(ctypes.util.find_library("X11"))
        x11.XOpenDisplay.restype, x11.XInternAtom.restype = ctypes.c_void_p, ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        assert display
        protocols = x11.XInternAtom(display, b"WM_PROTOCOLS", False)
        message = _ClientMessage(33, window=int(self.window), message_type=protocols, format=32)
        message.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", False)
        window, no_mask = ctypes.c_ulong(message.window), ctypes.c_long(0)
        x11.XSendEvent(display, window, False, no_mask, ctypes.byref(message))
        x11.XCloseDisplay(display)
