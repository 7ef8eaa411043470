"""Ctrl-C as a flag."""

import signal

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Windows' own, which lacks SIGHUP
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class Stop:
    """True once the process has been asked to stop.

    A flag survives the doubled SIGINT that `ros2 launch` can send, where a second
    KeyboardInterrupt would land in the middle of the teardown.
    """

    def __init__(self) -> None:
        self._asked = False
        for number in _SIGNALS:
            signal.signal(number, self._ask)

    def __bool__(self) -> bool:
        return self._asked

    def _ask(self, *_: object) -> None:
        self._asked = True

    @staticmethod
    def ignore_from_now() -> None:
        """Call it before teardown: Python drops its own handlers as it exits, but not this."""
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    @staticmethod
    def hand_back() -> None:
        """Let the signals end the process at once, with no traceback."""
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
