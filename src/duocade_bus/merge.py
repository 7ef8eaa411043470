"""Many sources' reports, made into one control panel's events."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from duocade_bus.messages.inputs import Report
from duocade_kit import AT_REST, BUTTONS, Event

SILENCE_US = 500_000  # five missed reports
_SPRUNG = frozenset((*BUTTONS, "stick_x", "stick_y"))


@dataclass
class _Source:
    boot_id: int
    heard_us: int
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

    def accept(self, key: str, report: Report, stamp_us: int, now_us: int) -> list[Event]:
        """Take a report from the source called `key`, and give what changed, with that stamp."""
        source = self._sources.setdefault(key, _Source(report.boot_id, now_us))
        if source.boot_id == report.boot_id and 0 < report.sequence <= source.sequence:
            return []
        before = source.values
        self._sources[key] = _Source(report.boot_id, now_us, report.sequence, report.values)
        typed = [Event("text", ord(character), stamp_us) for character in report.text]
        return self._settle(key, before, report.values, stamp_us) + typed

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
        if before == after:
            return []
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
