"""One step of a game: what the controls did, and what the rules ask for in return."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from duocade_kit.clock import TICKS_PER_SECOND, time_of
from duocade_kit.controls import AXIS_CENTRE, BUTTONS, Event, axes_of
from duocade_kit.sounds import Music, Sound

_BUTTONS = frozenset(BUTTONS)
_PUSHED = AXIS_CENTRE // 2


class Tick:
    """One step's inputs and outputs. Its times are on the rules' clock, which a pause stops."""

    def __init__(
        self,
        number: int,
        events: Sequence[Event],
        controls: Mapping[str, int],
        music: Music | None = None,
        *,
        resumed: bool = False,
    ) -> None:
        self.number = number
        self.resumed = resumed  # whether this is the first tick after a pause
        self.events = events
        self.controls = controls  # every control's value after those events
        self.music = music
        self.effects: list[Sound] = []
        self.tones: list[Sound] = []
        self.saved: dict[str, str] = {}
        self.names: dict[int, str] = {}  # by seat

    @property
    def now_us(self) -> int:
        return time_of(self.number)

    @property
    def presses(self) -> list[Event]:
        """Return the buttons that went down, even those that are up again."""
        return [event for event in self.events if event.is_press]

    @property
    def stick(self) -> tuple[int, int]:
        """Return the direction of seat 1's stick."""
        return self.stick_of(1)

    def stick_of(self, seat: int) -> tuple[int, int]:
        """Return a stick's direction, x and y each -1, 0 or 1. As on a screen, y grows down."""
        across, up, _ = axes_of(seat)
        if across not in self.controls:
            raise ValueError(f"to read this stick, add {across} or {up} to the game's controls")
        x, y = self.controls[across] - AXIS_CENTRE, AXIS_CENTRE - self.controls[up]
        return (x >= _PUSHED) - (x <= -_PUSHED), (y >= _PUSHED) - (y <= -_PUSHED)

    @property
    def typed(self) -> str:
        """Return the characters typed. Backspace is `\\b`."""
        return "".join(chr(event.value) for event in self.events if event.control == "text")

    def pressed(self, *buttons: str) -> bool:
        """Return whether any of these went down."""
        if not _BUTTONS.issuperset(buttons):
            raise ValueError(f"each of {buttons} must be a button: {', '.join(BUTTONS)}")
        for control, value, _ in self.events:  # noqa: SIM110 (`any` is slower)
            if value and control in buttons:
                return True
        return False

    def touches(self, *buttons: str) -> bool:
        """Return whether any of these is down, or went down or up."""
        moved = (event.control for event in self.events)
        return any(self.controls[each] for each in buttons) or not set(buttons).isdisjoint(moved)

    def starts(self, *, since: int, also: Sequence[str] = ("p1_a",)) -> bool:
        """Return whether to leave a screen that has waited for `start` since that tick.

        The buttons in `also` count only after a second, so that a player who is still firing
        does not skip the screen.
        """
        patient = self.number - since >= TICKS_PER_SECOND
        return self.pressed("start") or (patient and self.pressed(*also))

    def effect(self, sound: Sound) -> None:
        """Play a sound over whatever else is playing."""
        self.effects.append(sound)

    def tone(self, sound: Sound) -> None:
        """Play a sound on the one-voice output, cutting off the last."""
        self.tones.append(sound)

    def play(self, sound: Sound | None, *, loop: bool = True, began_us: int | None = None) -> None:
        """Change the music, or stop it. The music that is already playing just goes on.

        `began_us` puts its beginning at that moment, past or future, instead of now.
        """
        if sound is None:
            self.music = None
        elif began_us is not None:
            self.music = Music(sound, began_us, loop)
        elif self.music is None or self.music.sound.name != sound.name:
            self.music = Music(sound, self.now_us, loop)

    def name_seat(self, seat: int, name: str) -> None:
        """Tell the cabinet the name that a player gave on one of the game's own screens."""
        self.names[seat] = name

    def save(self, key: str, value: Any) -> None:
        """Keep a JSON value for later matches, which get it from `setup.read("saved/KEY")`."""
        self.saved[key] = json.dumps(value)
