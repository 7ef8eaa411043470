"""Emulated radios on pseudo-terminals, running by the real clock."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from duocade_engine.clocks import steady_us
from duocade_kit import SECOND_US, BadInput
from duocade_parts.pty import Pty
from input_nodes.xbee.emulator.air import Air
from input_nodes.xbee.waker import Waker


class Bench:
    """Each radio of `air` is a serial port at its path in `ports`, for as long as it is plugged."""

    def __init__(self, air: Air, ports: Mapping[str, Path]) -> None:
        if taken := [port for port in ports.values() if port.exists()]:
            raise BadInput(
                f"another cabinet has emulated radios at {taken[0]}; stop it, or give this one "
                "a namespace of its own (--namespace NAME, or namespace:=NAME)"
            )
        self.air, self.ports = air, ports
        self._ptys: dict[str, Pty] = {}
        self._lock, self._waker, self._closing = threading.Lock(), Waker(), False
        for name in ports:
            self.plug(name, True)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def plug(self, name: str, plugged: bool) -> None:
        """Plug a radio in, or pull it out."""
        module, port = self.air.modules[name], self.ports[name]
        with self._lock:
            if plugged == (name in self._ptys):
                return
            port.unlink(missing_ok=True)
            module.switch(on=plugged)
            if plugged:
                pty = self._ptys[name] = Pty()
                module.to_host, module.host_baud = pty.write, lambda: pty.baud
                port.symlink_to(pty.mortal_path)
            else:
                module.to_host, module.host_baud = lambda data: None, lambda: 0
                self._ptys.pop(name).close()
        self._waker.wake()

    def close(self) -> None:
        self._closing = True
        self._waker.wake()
        self._thread.join()
        for name in self.ports:
            self.plug(name, False)
        self._waker.close()

    def _run(self) -> None:
        timeline = self.air.timeline
        while not self._closing:
            with self._lock:
                timeline.run_until(steady_us())
                for name, pty in self._ptys.items():
                    if data := pty.read():
                        self.air.modules[name].write(data)
                ptys = list(self._ptys.values())
            with suppress(OSError):  # one has just been unplugged
                self._waker.wait(ptys, min(timeline.due_us - steady_us(), SECOND_US))
