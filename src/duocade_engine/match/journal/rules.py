"""Finding the rules that a journal was played by, and its start under them."""

from dataclasses import replace
from typing import Any

from duocade_engine.match import registry
from duocade_engine.messages.journal import Opening
from duocade_kit import BadInput, Game, Start
from duocade_kit.errors import quoted
from duocade_kit.options import settle


def game_named(name: str, given: Game[Any] | None) -> Game[Any] | None:
    """Return the `given` game if it has that name, or else the installed one if there is one."""
    return given if given and given.name == name else registry.get(name)


def find_rules(name: str, version: int, given: Game[Any] | None = None) -> Game[Any]:
    """Return that version of the rules of `game_named`."""
    if not (game := game_named(name, given)):
        raise BadInput(f"the game {quoted(name)} is not installed; give its file with --game")
    return rules_at(game, version)


def rules_at(game: Game[Any], version: int) -> Game[Any]:
    if found := game.at_version(version):
        return found
    remedy = "update it" if version > game.version else "give the older rules with --game"
    raise BadInput(
        f"the match was played by version {version} of the rules of {game.name}, "
        f"and this is version {game.version}; {remedy}"
    )


def recorded_start(game: Game[Any], opening: Opening) -> Start:
    """Check a journal's start. An option that was added since then takes its default."""
    start = opening.start
    if unknown := sorted(start.options.keys() - {option.name for option in game.all_options}):
        raise BadInput(f"the match has the option {quoted(unknown[0])}, which this release lacks")
    if start.controls.keys() != game.at_rest.keys() or len(start.bots) != game.seats:
        raise BadInput(f"the journal's opening lacks some of the controls or seats of {game.name}")
    return replace(start, options=settle(game.all_options, start.options))
