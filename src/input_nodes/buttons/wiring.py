"""The buttons' wiring, checked."""

from dataclasses import dataclass

from duocade_kit import BadInput
from duocade_kit.parameters import Setting
from duocade_parts.pins import NONE, refuse_clashes
from input_nodes.buttons import parameters
from input_nodes.buttons.parameters import ACTIVE_LOW, DIP_ACTIVE_LOW, DIP_PINS, HOLD, PART, Chord


@dataclass(frozen=True)
class Wiring:
    chords: dict[str, list[Chord]]  # by button
    hold_us: dict[str, int]  # by button
    dip: dict[str, int]  # each switch's pin, and its bit's value
    closed_level: dict[str, bool]  # every pin, and its level while its contact is closed

    @classmethod
    def of(cls, setting: Setting) -> "Wiring":
        if len(setting(DIP_PINS)) > 8:
            raise BadInput(f"pins.dip may have 8 pins, not {len(setting(DIP_PINS))}")
        refuse_clashes(parameters.claims(setting))
        chords = parameters.chords(setting)
        dip = {pin: 1 << bit for bit, pin in enumerate(setting(DIP_PINS)) if pin != NONE}
        if not chords and not dip:
            raise BadInput(f"{PART} has no pins; give each button its own, as in pins.p1_a: 17")
        pins = (pin for ways in chords.values() for chord in ways for pin in chord)
        return cls(
            chords,
            {button: setting(option) * 1000 for button, option in HOLD.items()},
            dip,
            dict.fromkeys(pins, not setting(ACTIVE_LOW))
            | dict.fromkeys(dip, not setting(DIP_ACTIVE_LOW)),
        )
