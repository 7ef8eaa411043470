"""The `duocade` command. It imports only the subcommand that is asked for."""

import importlib
import os
import sys

from duocade_app.failure import guarded
from duocade_bus.stop import Stop

COMMANDS = {
    "play": "play live, on the ROS graph (the default)",
    "run": "play a match with no graph and no clock, as fast as it goes",
    "replay": "watch a recorded match",
    "verify": "replay bags with no clock, and check their digests",
    "export": "turn a bag into a GIF, a PNG, a WAV or a script",
    "repair": "rewrite a bag that was cut short as a whole one",
    "scores": "print the score tables",
    "list": "list the games, with their controls, options and bots",
    "chart": "list the songs, or print one's steps",
    "doctor": "check a cabinet's config, wiring and parts",
    "card": "write the MP3 module's SD card",
}
# These watch `arguments.stop` and wind up in good order. Ctrl-C simply ends the others.
_WIND_UP = ("play", "run", "replay", "doctor")


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        return guarded("duocade", lambda stop: _dispatch(words, stop))
    except BrokenPipeError:  # as in `duocade list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _dispatch(words: list[str], stop: Stop) -> int:
    from duocade_app.parser import Parser
    from duocade_kit import choose

    if words[:1] in (["-h"], ["--help"], ["help"]):
        print(_overview())
        return 0
    if not words or words[0].startswith("-"):
        words = ["play", *words]
    name = choose("command", words[0], COMMANDS)
    if name not in _WIND_UP:
        Stop.hand_back()
    command = importlib.import_module(f"duocade_app.commands.{name}")
    parser = Parser(prog=f"duocade {name}", description=COMMANDS[name].capitalize() + ".")
    command.add_arguments(parser)
    parser.set_defaults(stop=stop)
    status: int = command.run(parser.parse(words[1:]))
    sys.stdout.flush()
    return status


def _overview() -> str:
    lines = [f"  {name:8}{about}" for name, about in COMMANDS.items()]
    closing = "`duocade COMMAND --help` gives a command's arguments."
    return "\n".join(["usage: duocade [COMMAND] [ARGUMENTS]", "", *lines, "", closing])
