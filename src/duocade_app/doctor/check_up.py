"""The round of checks: the computer, the config, and then each part."""

from collections.abc import Callable
from functools import partial

from duocade_app.doctor import computer
from duocade_app.doctor.controls import check_controls
from duocade_app.doctor.displays import DISPLAYS, check_display
from duocade_app.doctor.inputs import INPUTS, check_input
from duocade_app.doctor.mp3 import check_mp3
from duocade_app.doctor.radios import check_radios
from duocade_app.doctor.sounds import check_speaker, check_tone
from duocade_app.doctor.visit import Visit
from duocade_app.wiring import wiring_faults
from duocade_bus.claim import claim
from duocade_kit import BadInput

Checks = dict[str, Callable[[Visit], None]]  # by the node that needs each

_SOUNDS = {"speaker": check_speaker, "tone": check_tone, "mp3": check_mp3}


def check_up(visit: Visit) -> None:
    checks: Checks = {"ros": computer.check_ros}
    if visit.has("game"):
        checks |= {"data": computer.check_data, "scores": computer.check_scores}
    if visit.has("window") or visit.has("panel"):
        checks["window"] = computer.check_window
    _run(visit, checks)

    checks = {}
    if visit.plan.profile != "sim":
        if not is_safe(visit):
            return
        visit.well("wiring", "no pin, address or port is wanted twice")
        check_controls(visit)
        checks |= {part: partial(check_input, part=part) for part in INPUTS}
        checks |= {part: partial(check_display, part=part) for part in DISPLAYS}
    checks |= {part: partial(check, play=False) for part, check in _SOUNDS.items()}
    _run(visit, {part: check for part, check in checks.items() if visit.has(part)})
    if visit.plan.link == "xbee":
        check_radios(visit)


def play_sounds(visit: Visit) -> None:
    checks: Checks = {
        part: partial(check, play=True) for part, check in _SOUNDS.items() if visit.has(part)
    }
    if not checks:
        raise BadInput("this board has no speaker, tone or mp3 to play sounds on")
    _run(visit, checks)


def is_safe(visit: Visit) -> bool:
    """Tell whether parts may be opened. Two that drive one pin could harm each other."""
    obstacles = [("wiring", fault) for fault in wiring_faults(visit.plan)]
    if not visit.emulated:
        try:
            claim("").close()
        except BadInput:
            remedy = "quit it, or run: sudo systemctl stop 'duocade*'"
            obstacles.append(("game", f"one is running, and may hold the parts; {remedy}"))
    for part, obstacle in obstacles:
        visit.fault(part, obstacle)
    if obstacles:
        visit.say("", "no part is opened until that is mended")
    return not obstacles


def _run(visit: Visit, checks: Checks) -> None:
    for part, check in checks.items():
        with visit.examining(part):
            check(visit)
