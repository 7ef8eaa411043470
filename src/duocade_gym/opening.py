"""Getting past a game's opening screens."""

from typing import Any

from duocade_kit import Event, Match, ticks, time_of

LONGEST = ticks(seconds=10)
_BETWEEN_TAPS = ticks(ms=500)


def start_events(match: Match[Any]) -> list[Event]:
    """Tap `start` now and then, for as long as the phase is "opening"."""
    down = match.rules.phase == "opening" and match.ticks % _BETWEEN_TAPS == 0
    return [Event("start", int(down), time_of(match.ticks + 1))]


def first_phase_of_play(match: Match[Any]) -> str:
    """Use up a new match to find it: "playing" if that comes with no help, or else the second.

    It is "opening" for a game that never changes its phase.
    """
    seen = dict.fromkeys(["opening", match.rules.phase])
    while "playing" not in seen and match.ticks < LONGEST:
        match.step(start_events(match))
        if match.ending:
            break
        seen[match.rules.phase] = None
    return "playing" if "playing" in seen else list(seen)[:2][-1]
