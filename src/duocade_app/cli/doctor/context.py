"""One run of the doctor: the cabinet in hand, the clock, and what has been found."""

import select
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import yaml

from duocade_app.graph.plan import Plan
from duocade_app.graph.table import members, setting_of
from duocade_bus.worker import Device
from duocade_kit import BadInput
from duocade_kit.parameters import Setting

T = TypeVar("T")

GLANCE_SECONDS = 0.05  # the longest that Ctrl-C goes unnoticed in a wait


class Interrupted(Exception):
    """The user has pressed Ctrl-C."""


class _ConfigDumper(yaml.SafeDumper):
    """Writes each list on one line."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: Any = None) -> Any:
        return super().represent_sequence(tag, sequence, flow_style=True)


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


@dataclass
class DoctorContext:
    plan: Plan
    stop: object = False  # true once the user has asked to stop
    seconds: float | None = None  # the user's choice of how long to wait at each step
    faults: int = 0

    @property
    def emulated(self) -> bool:
        return self.plan.profile != "hardware"

    def has(self, node: str) -> bool:
        return any(member.row.name == node for member in members(self.plan))

    def setting(self, node: str) -> Setting:
        return setting_of(self.plan, node)

    def time_limit(self, usual: float) -> float:
        return usual if self.seconds is None else self.seconds

    def say(self, part: str, text: str, verdict: str = "") -> None:
        print(f"{verdict:6}{part:12} {text.removeprefix(f'{part}: ')}", flush=True)

    def well(self, part: str, text: str) -> None:
        self.say(part, text, "ok")

    def note(self, part: str, text: str) -> None:
        """Mention what may be meant, or what play can do without."""
        self.say(part, text, "note")

    def fault(self, part: str, text: str) -> None:
        self.faults += 1
        self.say(part, text, "FAULT")

    @contextmanager
    def examining(self, part: str) -> Iterator[None]:
        """Report a part that fails, and go on to the next."""
        self.heed_stop()
        try:
            yield
        except BrokenPipeError:  # our own output, and no part
            raise
        except BadInput as error:
            self.fault(part, str(error))
        except OSError as error:
            self.fault(part, f"{error}; check its power and its wiring")

    def prescribe(self, config: Mapping[str, Mapping[str, Any]]) -> None:
        """Print values by node, as a config has them."""
        sections = {f"/**/{node}": {"ros__parameters": dict(own)} for node, own in config.items()}
        print("\n# Add this to your config, and take out any older values that it repeats.")
        print(yaml.dump(sections, Dumper=_ConfigDumper, sort_keys=False, width=100), flush=True)

    def heed_stop(self) -> None:
        if self.stop:
            raise Interrupted

    def moments(self, seconds: float) -> Iterator[float]:
        """Yield how long the caller may wait, once and then until that time has gone by."""
        deadline = time.monotonic() + seconds
        while True:
            self.heed_stop()
            yield min(max(deadline - time.monotonic(), 0), GLANCE_SECONDS)
            if time.monotonic() >= deadline:
                return

    def hold(
        self, device: Device[T], wanted: T, seconds: float, until: Callable[[], object] = bool
    ) -> bool:
        """Keep a part in one state for that long, and tell whether `until` came true first."""
        for most in self.moments(seconds):
            rest = device.serve(wanted)
            if until():
                return True
            time.sleep(most if rest is None else min(rest, most))
        return False

    def await_enter(self) -> None:
        while not select.select([sys.stdin], [], [], GLANCE_SECONDS)[0]:
            self.heed_stop()
        if not sys.stdin.readline():
            raise Interrupted
