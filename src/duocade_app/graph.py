"""The graph table: which nodes make up a cabinet, and with which parameters."""

import importlib
import importlib.util
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from duocade_bus.parameters import to_ros
from duocade_kit import Option

Settings = Mapping[str, Mapping[str, Any]]  # values by node, then by parameter


@dataclass(frozen=True)
class Plan:
    """What a user asks of a graph."""

    settings: Settings = field(default_factory=dict)
    namespace: str = ""
    headless: bool = False


@dataclass(frozen=True)
class Row:
    """A node. Its package has a module `node`, and `parameters` if it takes any."""

    name: str
    package: str
    class_name: str
    wanted: Callable[[Plan], bool] = lambda plan: True
    vital: bool = False  # when it ends of its own accord, so does the graph

    def node_class(self) -> Any:
        return getattr(importlib.import_module(f"{self.package}.node"), self.class_name)

    def options(self) -> dict[str, Option[Any]]:
        name = f"{self.package}.parameters"
        declared = (
            importlib.import_module(name).PARAMETERS if importlib.util.find_spec(name) else ()
        )
        return {option.name: option for option in declared}


def _watched(plan: Plan) -> bool:
    return not plan.headless


# fmt: off
TABLE = {row.name: row for row in (
    Row("window",  "display_nodes.window", "WindowNode",  _watched, vital=True),
    Row("adc",     "input_nodes.adc",      "AdcNode"),
    Row("buttons", "input_nodes.buttons",  "ButtonsNode"),
    Row("joy",     "input_nodes.joy",      "JoyNode"),
    Row("script",  "input_nodes.script",   "ScriptNode",  lambda plan: "script" in plan.settings),
    Row("speaker", "audio_nodes.speaker",  "SpeakerNode", _watched),
    Row("game",    "game_nodes.game",      "GameNode",    vital=True),
)}
# fmt: on


def nodes(plan: Plan) -> list[tuple[Row, dict[str, Any]]]:
    """List a plan's nodes, each with the parameters that differ from its defaults."""
    rows = [row for row in TABLE.values() if row.wanted(plan)]
    derived = {"game": {"wait_for": tuple(row.name for row in rows if row.name != "game")}}
    return [(row, {**derived.get(row.name, {}), **plan.settings.get(row.name, {})}) for row in rows]


def ros_parameters(row: Row, values: Mapping[str, Any]) -> dict[str, object]:
    options = row.options() if values else {}
    return {name: to_ros(options[name], value) for name, value in values.items()}
