"""The graph table: which nodes make up a cabinet, and with which parameters."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from duocade_app.graph.plan import Plan
from duocade_bus.parameters import to_ros
from duocade_engine import topics
from duocade_kit import Option
from duocade_kit.parameters import Setting, settings

RADIO_GRACE_MS = 200

When = Callable[[Plan], bool]


@dataclass(frozen=True)
class NodeSpec:
    name: str
    board: str
    code: str  # MODULE:CLASS; its parameters are `PARAMETERS` in the module `parameters` beside it
    wanted: When
    vital: bool = False  # when it ends of its own accord, so does the graph

    def node_class(self) -> Any:
        return pkgutil.resolve_name(self.code)

    def options(self) -> dict[str, Option[Any]]:
        package = self.code.partition(":")[0].rpartition(".")[0]
        declared = pkgutil.resolve_name(f"{package}.parameters:PARAMETERS")
        return {option.name: option for option in declared}


def _driver(*parts: str) -> When:
    return lambda plan: plan.profile != "sim" and any(part in plan.parts for part in parts)


def _input(part: str) -> When:
    return lambda plan: plan.profile == "sim" or part in plan.parts


def _watched(plan: Plan) -> bool:
    return plan.profile != "hardware" and not plan.headless


def _remote_panel(plan: Plan) -> bool:
    return _watched(plan) and plan.board == "controller"


def _heard(plan: Plan) -> bool:
    return _watched(plan) or (plan.profile == "hardware" and "speaker" in plan.parts)


def _scripted(plan: Plan) -> bool:
    return "script" in plan.settings


def _radio(plan: Plan) -> bool:
    return plan.link == "xbee"


def _emulated_radio(plan: Plan) -> bool:
    return _radio(plan) and plan.profile != "hardware"


# fmt: off
TABLE = {row.name: row for row in (
    NodeSpec("window", "display", "display_nodes.window.node:WindowNode", _watched, vital=True),
    NodeSpec("panel", "controller", "display_nodes.window.node:WindowNode", _remote_panel,
        vital=True),

    NodeSpec("adc", "controller", "input_nodes.adc.node:AdcNode", _input("adc")),
    NodeSpec("buttons", "controller", "input_nodes.buttons.node:ButtonsNode", _input("buttons")),
    NodeSpec("joy", "controller", "input_nodes.joy.node:JoyNode", _input("joy")),
    NodeSpec("evdev", "controller", "input_nodes.evdev.node:EvdevNode", _driver("evdev")),
    NodeSpec("script", "controller", "input_nodes.script.node:ScriptNode", _scripted),

    NodeSpec("xbee_air", "display", "input_nodes.xbee.air.node:AirNode", _emulated_radio),
    NodeSpec("xbee_tx", "controller", "input_nodes.xbee.tx.node:TxNode", _radio),
    NodeSpec("xbee_rx", "display", "input_nodes.xbee.rx.node:RxNode", _radio),

    NodeSpec("matrix", "display", "display_nodes.matrix.node:MatrixNode", _driver("matrix")),
    NodeSpec("graphic_lcd", "display", "display_nodes.graphic_lcd.node:GraphicLcdNode",
        _driver("graphic_lcd")),
    NodeSpec("text_lcd", "display", "display_nodes.text_lcd.node:TextLcdNode", _driver("text_lcd")),
    NodeSpec("digits", "display", "display_nodes.digits.node:DigitsNode", _driver("digits")),
    NodeSpec("lamps", "display", "display_nodes.lamps.node:LampsNode",
        _driver("colour_lamp", "seat_lamps")),

    NodeSpec("speaker", "display", "audio_nodes.speaker.node:SpeakerNode", _heard),
    NodeSpec("tone", "display", "audio_nodes.tone.node:ToneNode", _driver("tone")),
    NodeSpec("mp3", "display", "audio_nodes.mp3.node:Mp3Node", _driver("mp3")),

    NodeSpec("recorder", "display", "game_nodes.recorder.node:RecorderNode",
        lambda plan: plan.record),
    NodeSpec("game", "display", "game_nodes.game.node:GameNode", lambda plan: not plan.replaying,
        vital=True),
    NodeSpec("replay", "display", "game_nodes.replay.node:ReplayNode", lambda plan: plan.replaying,
        vital=True),
)}
# fmt: on


@dataclass(frozen=True)
class Member:
    """A row in one plan's graph."""

    row: NodeSpec
    parameters: Mapping[str, object]  # those that differ from its defaults, in ROS's types
    remappings: Mapping[str, str]


def members(plan: Plan) -> list[Member]:
    rows = [row for row in TABLE.values() if plan.board in ("both", row.board) and row.wanted(plan)]
    return [Member(row, _parameters(row, plan, rows), _remappings(row, plan)) for row in rows]


def implied(plan: Plan) -> dict[str, Any]:
    """Give the values that follow from the plan, for any node with a parameter of that name."""
    remote = "network" if plan.board == "display" else "none"
    return {
        "profile": plan.profile,
        "parts": plan.parts,
        "displays": plan.displays,
        "text_size": plan.settings.get("text_lcd", {}).get("size", "20x4"),
        "pause_without": "radio" if _radio(plan) else remote,
        **({"grace": RADIO_GRACE_MS} if _radio(plan) else {}),
    }


def setting_of(plan: Plan, node: str) -> Setting:
    """Answer as that node would in the plan's graph."""
    return settings(implied(plan) | dict(plan.settings.get(node, {})))


def _parameters(row: NodeSpec, plan: Plan, rows: list[NodeSpec]) -> dict[str, object]:
    options = row.options()
    others = {"wait_for": tuple(other.name for other in rows if other is not row)}
    values = {name: value for name, value in (implied(plan) | others).items() if name in options}
    values |= plan.settings.get("window" if row.name == "panel" else row.name, {})
    return {name: to_ros(options[name], value) for name, value in values.items()}


def _remappings(row: NodeSpec, plan: Plan) -> dict[str, str]:
    onlooker = row.name in ("window", "speaker") and row.name not in plan.parts
    if onlooker and plan.profile == "emulated":
        # They show and play what the emulators decoded from the drivers' bytes.
        outputs = (*topics.SCREENS.values(), topics.TONE, topics.EFFECT, topics.TRACK)
        return {topic.name: topics.emulated(topic).name for topic in outputs}
    if row.board == "controller" and _radio(plan):
        behind_radio = (topics.BUTTONS, topics.AXES, topics.LINK_STATUS)
        return {topic.name: f"controller/{topic.name}" for topic in behind_radio}
    return {}
