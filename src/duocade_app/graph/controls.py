"""Which controls a cabinet's games need, and which of them its wiring can work."""

from typing import Any

from duocade_app.graph.plan import Plan
from duocade_app.graph.table import setting_of
from duocade_engine import registry
from duocade_engine.live.joy import AXIS_INDEX, BUTTON_INDEX, DIAL_SWEEP
from duocade_kit import AXES, BUTTONS, Game
from game_nodes.game.parameters import GAME
from input_nodes.adc.parameters import channels
from input_nodes.buttons.parameters import chords
from input_nodes.evdev.mapping import STICK
from input_nodes.evdev.parameters import bindings


def games_of(plan: Plan) -> list[Game[Any]]:
    game = registry.load(setting_of(plan, "game")(GAME))
    return registry.all_games() if game.name == registry.MENU else [game]


def needed(plan: Plan) -> list[str]:
    """List the buttons and axes. The option `dip` stands in for switches, and buttons for text."""
    games = games_of(plan)
    used = {"pause", "reset", *(control for game in games for control in game.controls)}
    used |= {"menu"} if games[1:] else set()
    return [control for control in (*AXES, *BUTTONS) if control in used]


def worked_by(plan: Plan, part: str) -> set[str]:
    """Give the controls that a part works directly."""
    setting = setting_of(plan, part)
    if part == "adc":
        return set(channels(setting))
    if part == "buttons":
        return set(chords(setting))
    if part == "joy":
        return {name for name, at in (BUTTON_INDEX | AXIS_INDEX).items() if setting(at) >= 0}
    actions = {action for action, inputs in bindings(setting).items() if inputs}
    return actions | {axis for axis, ways in STICK.items() if actions.issuperset(ways)}


def unreachable(plan: Plan) -> list[str]:
    found: set[str] = set()
    for part in {"adc", "buttons", "joy", "evdev"}.intersection(plan.parts):
        found |= (own := worked_by(plan, part))
        if "stick_x" in own and setting_of(plan, part)(DIAL_SWEEP):
            found.add("dial")
    if "p1_a" in found:
        found.add("start")
    return [control for control in needed(plan) if control not in found]
