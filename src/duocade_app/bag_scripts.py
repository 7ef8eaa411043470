"""Scripts from bags: an exact one from a journal, or else one from the input messages."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from duocade_bus import topics
from duocade_bus.messages.inputs import Pad
from duocade_bus.topics import Topic
from duocade_kit import AT_REST, SECOND_US, BadInput
from duocade_kit.errors import quoted
from duocade_kit.options import parse_pairs
from game_nodes.bags.cdr import deserialize
from game_nodes.bags.matches import read_match
from game_nodes.bags.reader import BagReader, in_bag
from game_nodes.games.pump_it_up.shipped import shipped_song
from game_nodes.journal.recording import MAX_HOURS, Recording
from input_nodes.script.heard import Heard, script_of_inputs
from input_nodes.script.preamble import game_name
from input_nodes.script.script import Script

MAX_INPUTS = 2_000_000
CARRIED_SONG = "the song in the bag"
_INPUTS: dict[str, Topic[Any]] = {t.type: t for t in (topics.JOY, topics.BUTTONS, topics.AXES)}


def script_of_match(recording: Recording) -> Script:
    opening, start = recording.opening, recording.opening.start
    at_rest = {name: str(value) for name, value in AT_REST.items()} | {
        "dip": start.options.get("dip")
    }
    return Script(
        events=[(tick, e) for tick in sorted(recording.events) for e in recording.events[tick]],
        end=recording.ticks,
        game=game_name(opening.game),
        rules_version=opening.rules_version,
        seed=start.seed,
        options=[f"{name}={value}" for name, value in start.options.items()],
        controls={n: value for n, value in start.controls.items() if str(value) != at_rest.get(n)},
        grace_us=start.grace_us,
        resources=recording.resources,
    )


def script_of_bag(path: Path) -> Script:
    with suppress(BadInput):  # a bag that cannot be read at all fails again below
        return _sealed(script_of_match(read_match(path)))
    with in_bag(path):
        heard = _one_cabinet(_inputs(BagReader(path)))
        if not heard:
            raise BadInput("the bag has no joy or input/* messages, and no whole game/journal")
        heard.sort(key=lambda each: each.time_us)
        first_us = heard[0].time_us
        if heard[-1].time_us - first_us > MAX_HOURS * 3600 * SECOND_US:
            raise BadInput(f"its inputs are over the limit of {MAX_HOURS} hours")
        return script_of_inputs([each._replace(time_us=each.time_us - first_us) for each in heard])


def _sealed(script: Script) -> Script:
    """A bag names no file to read, so the chart that it carries gets a name that is no path."""
    for place, (name, song) in enumerate(parse_pairs(script.options).items()):
        if not re.fullmatch("[a-z0-9_]+", name):  # another spelling would pass for `song` too
            raise BadInput(f"the journal has no proper option {quoted(name)}")
        if name == "song" and song and not shipped_song(song):
            script.options[place] = f"song={CARRIED_SONG}"
            listing = script.resources.get(f"songs/find/{song}")
            script.resources[f"songs/find/{CARRIED_SONG}"] = listing
    return script


def _inputs(reader: BagReader) -> list[Heard]:
    heard = []
    for count, (channel, time_ns, data) in enumerate(reader.messages(*_INPUTS), 1):
        if count > MAX_INPUTS:
            raise BadInput(f"its inputs are over the limit of {MAX_INPUTS:,} messages")
        try:
            value = deserialize(_INPUTS[channel.type], data)
        except (BadInput, ValueError) as error:
            raise BadInput(f"input message {count}, on {channel.topic!r}: {error}") from None
        heard.append(Heard(time_ns // 1000, channel.topic, value))
    return heard


def _one_cabinet(heard: list[Heard]) -> list[Heard]:
    """Drop what is there twice: `joy` beside its node's reports, and a radio's far side."""
    names = {each.topic for each in heard}
    far_side = {name for name in names if name.replace("/controller/", "/") in names - {name}}
    mapped = any(getattr(each.value, "source", "") == "joy" for each in heard)
    spaces = {name.rpartition("input/")[0] for name in names - far_side if "input/" in name}
    if len(spaces) > 1:
        raise BadInput(f"it has the inputs of several cabinets: {', '.join(sorted(spaces)):.200}")
    return [
        each
        for each in heard
        if each.topic not in far_side and not (mapped and isinstance(each.value, Pad))
    ]
