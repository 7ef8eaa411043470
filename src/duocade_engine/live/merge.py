"""Many sources' reports, made into one control panel's events."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from duocade_engine.live.source_clock import SourceClock
from duocade_engine.messages.inputs import Report
from duocade_kit import AT_REST, BUTTONS, Event

SILENCE_US = 500_000  # five missed reports
MAX_SOURCES = 64
_SPRUNG = frozenset((*BUTTONS, "stick_x", "stick_y"))


@dataclass
class _Source:
    boot_id: int
    clock: SourceClock = field(default_factory=SourceClock)
    heard_us: int = 0
    sequence: int = 0
    values: Mapping[str, int] = field(default_factory=dict)


class Merger:
    """Buttons are ORed, and the axis that changed last wins.

    A source that falls silent lets go: its buttons come up and its stick springs back, while a
    dial or a switch stays where it was left.
    """

    def __init__(self) -> None:
        self.values: dict[str, int] = {}  # the buttons that are down, and whatever else is known
        self._sources: dict[str, _Source] = {}
        self._moved_by: dict[str, str] = {}
        self._watched_us = 0

    def accept(self, report: Report, now_us: int, *, topic: str = "") -> list[Event]:
        """Give what a report changes, stamped by the clock that `now_us` was read from."""
        key = f"{topic} {report.source}"
        if key not in self._sources and len(self._sources) >= MAX_SOURCES:
            return []
        source = self._sources.setdefault(key, _Source(report.boot_id))
        if source.boot_id != report.boot_id:
            source.boot_id, source.clock = report.boot_id, SourceClock()
        elif 0 < report.sequence <= source.sequence:
            return []
        source.heard_us, source.sequence = now_us, report.sequence
        before, source.values = source.values, report.values
        if before == report.values and not report.text:
            source.clock.observe(report.stamp_us, now_us)
            return []
        stamp_us = source.clock.place(report.stamp_us, now_us)
        typed = [Event("text", ord(character), stamp_us) for character in report.text]
        return self._settle(key, before, report.values, stamp_us) + typed

    def knows(self, source: str, *, topic: str = "") -> bool:
        return f"{topic} {source}" in self._sources

    def watch(self, now_us: int) -> list[Event]:
        """`expire`, for a node that calls this often. Its own stall is not a source's silence."""
        away_us, self._watched_us = now_us - self._watched_us, now_us
        if away_us > SILENCE_US // 2:
            for source in self._sources.values():
                source.heard_us = min(source.heard_us + away_us, now_us)
        return self.expire(now_us)

    def expire(self, now_us: int) -> list[Event]:
        """Let go for the sources that have fallen silent."""
        events = []
        for key, source in list(self._sources.items()):
            if now_us - source.heard_us > SILENCE_US:
                del self._sources[key]
                events += self._settle(key, source.values, {}, now_us)
        return events

    def _settle(
        self, key: str, before: Mapping[str, int], after: Mapping[str, int], stamp_us: int
    ) -> list[Event]:
        events = []
        # Axes go first, so that a shot leaves from where the same report put the cannon.
        for control in sorted({*before, *after}, key=lambda name: (name in BUTTONS, name)):
            if before.get(control) == after.get(control):
                continue
            if control in BUTTONS:
                value = int(any(control in each.values for each in self._sources.values()))
            elif control in after:
                value, self._moved_by[control] = after[control], key
            elif control in _SPRUNG and self._moved_by[control] == key:
                value = AT_REST[control]
            else:
                continue
            if value != self.values.get(control, 0 if control in BUTTONS else None):
                events.append(Event(control, value, stamp_us))
                self.values[control] = value
                if control in BUTTONS and not value:
                    del self.values[control]
        return events
