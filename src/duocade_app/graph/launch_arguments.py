"""The launch files' arguments, and the plan that they ask for. It needs no `launch`."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from duocade_app.graph.plan import Plan
from duocade_app.graph.request import LaunchRequest, make_plan
from duocade_kit import BadInput, Flag

_GRAPH = {
    "profile": "sim, emulated or hardware",
    "link": "How the boards are joined: direct or xbee; if empty, as the config says",
    "peer": "On a direct link, the other board's address",
    "config": "A ROS parameter file: keys, parts and wiring",
    "namespace": "The ROS namespace for this cabinet",
    "headless": "true leaves out the window and its sound",
    "web": "[ADDRESS:]PORT at which to serve the page for phones and browsers; if empty, none",
    "record": "A new folder to record to; false for no bags; if empty, people's matches are kept",
}
_MATCH = {
    "game": "The game to open with, such as bow_and_arrow; if empty, the menu",
    "seed": "The first match's seed; if empty, a fresh one",
    "preset": "A named set of options: original or arcade; if empty, original",
    "options": "The game's options, such as 'lives=3 dip=4'",
    "bots": "The seats that bots take, such as '1' or '1=sloppy 2'",
}
_REPLAY = {
    "bag": "The bag to replay",
    "game": "The game's .py file, for a match of a game that is not installed",
    "options": "view=matrix shows the match on the matrix",
    "speed": "Game seconds a second; if empty, 1",
    "from": "The second to begin at; if empty, 0",
}


@dataclass(frozen=True)
class LaunchFile:
    profile: str
    board: str = "both"
    replay: bool = False

    def arguments(self) -> dict[str, tuple[str, str]]:
        """Give each argument's default and description."""
        defaults = {"profile": self.profile, "headless": "false"}
        described = (_REPLAY if self.replay else _MATCH) | _GRAPH
        return {name: (defaults.get(name, ""), about) for name, about in described.items()}


LAUNCH_FILES = {
    "sim": LaunchFile("sim"),
    "hardware": LaunchFile("hardware"),
    "controller": LaunchFile("hardware", "controller"),
    "display": LaunchFile("hardware", "display"),
    "replay": LaunchFile("sim", replay=True),
}


def launch_plan(name: str, arguments: Mapping[str, str]) -> Plan:
    file = LAUNCH_FILES[name]
    given = {
        key: arguments.get(key, "").strip() or default
        for key, (default, _) in file.arguments().items()
    }
    record = given["record"]
    switch = record.casefold() in ("", "true", "false")
    request = LaunchRequest(
        options=_split_options(given["options"]),
        config=Path(given["config"]).expanduser() if given["config"] else None,
        profile=given["profile"],
        link=given["link"],
        board=file.board,
        peer=given["peer"],
        namespace=given["namespace"],
        web=given["web"],
        headless=Flag("headless", False, "").parse(given["headless"]),
        record=record.casefold() != "false",
        extra={} if switch else {"recorder": {"folder": str(Path(record).expanduser())}},
    )
    if file.replay:
        from duocade_app.graph.replay_plan import replay_plan  # the bag libraries load slowly

        return replay_plan(
            request, bag=given["bag"], game=given["game"], speed=given["speed"], begin=given["from"]
        )
    bots = re.findall(r"[^\s,;]+", given["bots"])
    return make_plan(
        replace(request, game=given["game"], seed=given["seed"], preset=given["preset"], bots=bots)
    )


def _split_options(text: str) -> list[str]:
    """Split at spaces, and at a comma before the next name: `names=Ann,Bo,level=2`."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise BadInput(f"options: {error}") from None
    return [pair for word in words for pair in re.split(r"[,;](?=[\w.]+=|$)", word) if pair]
