"""Reads a script from CSV: `seconds,control,value`."""

import re
from collections.abc import Mapping
from pathlib import Path

from duocade_bus.files import at_line
from duocade_bus.sheet import read_sheet
from duocade_bus.source_clock import MAX_LATE_US
from duocade_kit import BUTTONS, SECOND_US, BadInput, Event, Flag, Number, choose, tick_at, time_of
from duocade_kit.controls import MAXIMUM, check_control
from duocade_kit.options import parse_decimal, parse_whole
from duocade_kit.rng import MAX_SEED
from input_nodes.script.script import Script

LIMIT_MIB = 16
MAX_SECONDS = 24 * 3600

_NAMES = (*MAXIMUM, "end")
_SEED = Number("seed", 0, "", low=0, high=MAX_SEED)
_GRACE = Number("grace_us", 0, "", low=0, high=MAX_LATE_US)
_TICK = Number("tick", 0, "", low=0, high=tick_at(MAX_SECONDS * SECOND_US))


def read_script(path: Path) -> Script:
    sheet = read_sheet(path, ("seconds", "control", "value"), limit_mib=LIMIT_MIB)
    script = Script()
    for line, comment in sheet.comments:
        with at_line(path, line):
            _read_comment(script, comment)
    order: list[tuple[int, int, Event]] = []
    for line, row in sheet.rows:
        with at_line(path, line):
            tick, stamp_us = _read_time(row)
            control = row["control"] if row["control"] in _NAMES else _name(row["control"])
            if control == "end":
                script.end = tick
            else:
                # Rows that name their tick keep the file's order within it.
                within = 0 if row.get("tick") else stamp_us
                values = _read_values(control, row["value"])
                order += [(tick, within, Event(control, value, stamp_us)) for value in values]
    script.events = [(tick, event) for tick, _, event in sorted(order, key=lambda row: row[:2])]
    return script


def _name(text: str) -> str:
    return choose("control", text, _NAMES)


def _read_comment(script: Script, comment: str) -> None:
    setting = re.fullmatch(r"(game|seed|grace_us|option|control)\s*[:=]\s*(.*)", comment, re.I)
    if not setting:
        return
    match setting[1].lower(), setting[2]:
        case "game", name:
            script.game = name
        case "seed", number:
            script.seed = _SEED.parse(number)
        case "grace_us", number:
            script.grace_us = _GRACE.parse(number)
        case "option", pair:
            script.options.append(pair)
        case _, pair:
            name, _, text = pair.partition("=")
            value = parse_whole(name, text)
            script.controls[check_control(name, value)] = value


def _read_time(row: Mapping[str, str]) -> tuple[int, int]:
    seconds = parse_decimal("seconds", row["seconds"])
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInput(f"seconds must be from 0 to {MAX_SECONDS}, not {row['seconds']}")
    stamp_us = round(seconds * SECOND_US)
    if not row.get("tick"):
        return max(tick_at(stamp_us), 1), stamp_us
    tick = _TICK.parse(row["tick"])
    if not 0 <= time_of(tick) - stamp_us <= MAX_LATE_US:
        raise BadInput(
            f"tick {tick} is at {time_of(tick) / SECOND_US:.6f} s, which does not fit "
            f"{row['seconds']} s; clear the tick to go by the seconds"
        )
    return max(tick, 1), stamp_us


def _read_values(control: str, text: str) -> list[int]:
    if control == "text":
        if not text:
            raise BadInput("text needs a character; write a space as U+0020")
        code = re.fullmatch(r"U\+([0-9A-F]{4,6})", text, re.I)
        values = [int(code[1], 16)] if code else [ord(character) for character in text]
    elif control in BUTTONS and text.isalpha():
        values = [int(Flag(control, False, "").parse(text))]
    else:
        values = [parse_whole(control, text)]
    for value in values:
        check_control(control, value)
    return values
