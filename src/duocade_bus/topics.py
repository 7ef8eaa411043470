"""Every topic: its name, type, quality of service and conversion.

Names are relative, so that a namespace holds a whole cabinet.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from operator import attrgetter
from typing import Any, Generic, TypeVar

from duocade_engine.match.journal import packs
from duocade_engine.messages import cabinet, game, health, inputs, screens, sounds
from duocade_engine.messages.header import Fields, decode_time, encode_time
from duocade_engine.storage.bags import topics as in_bags
from duocade_engine.storage.bags.topics import BagTopic

T = TypeVar("T")


@dataclass(frozen=True)
class Qos:
    """A topic's quality of service. It is keep-last, or a frozen subscriber would block others."""

    depth: int
    latched: bool = False  # transient-local: a late subscriber gets what is kept
    any_publisher: bool = False  # subscribe best-effort, which every publisher matches
    also_reliable: bool = False  # and subscribe reliably too, or a lone message could be lost


STATE = Qos(depth=1, latched=True)
EVENTS = Qos(depth=256)
_teleop = Qos(depth=256, any_publisher=True, also_reliable=True)


class Playback(Enum):
    """When a node acts on a topic's messages from a bag player."""

    ALWAYS = "always"
    NEVER = "never"
    OUTPUT = "while there is no live game, and no live publisher of the topic"
    INPUT = "unless the bag also has the journal, which holds the same presses"
    RAW_INPUT = "unless the bag also has the journal or the input topics"


@dataclass(frozen=True)
class Topic(Generic[T]):
    name: str
    type: str
    qos: Qos
    encode: Callable[[T], Fields]
    decode: Callable[[Any], T]
    # Whether nodes in one process hand over the value. A message equal to one of theirs is taken
    # for its echo, so it needs a stamp if other processes publish there too.
    intra_process: bool = False
    playback: Playback = Playback.ALWAYS
    image: screens.ImageCodec | None = None  # of a picture, which it converts sooner than rclpy
    skips: Callable[[T], bool] = lambda _: False  # whether a value is not for listeners

    @property
    def in_bag(self) -> BagTopic[T]:
        """The same topic, as the recorder needs it."""
        return BagTopic(
            self.name, self.type, self.encode, self.decode, self.qos.depth, self.qos.latched
        )


def _recorded(topic: BagTopic[T], playback: Playback, *, intra_process: bool = False) -> Topic[T]:
    """Return the live topic for one that bags hold."""
    qos = Qos(topic.depth, topic.latched)
    return Topic(topic.name, topic.type, qos, topic.encode, topic.decode, intra_process, playback)


def _images(name: str, codec: screens.ImageCodec) -> Topic[bytes]:
    image = Topic(name, "sensor_msgs/msg/Image", STATE, codec.encode, codec.decode)
    return replace(image, intra_process=True, playback=Playback.OUTPUT, image=codec)


def _encode_data(value: object) -> Fields:
    return {"data": value}


_data = attrgetter("data")  # the one field of a std_msgs message

# fmt: off
SIM_CONTROLS = Topic("sim/controls", "duocade/msg/Controls", EVENTS,
                     inputs.CONTROLS_CODEC.encode, inputs.CONTROLS_CODEC.decode,
                     intra_process=True, playback=Playback.RAW_INPUT)
BUTTONS = _recorded(in_bags.BUTTONS, Playback.INPUT, intra_process=True)
AXES = _recorded(in_bags.AXES, Playback.INPUT, intra_process=True)
P2_AXES = _recorded(in_bags.P2_AXES, Playback.INPUT, intra_process=True)
SIM_P2_AXES = replace(P2_AXES, name="sim/p2_axes", playback=Playback.RAW_INPUT)
JOY = replace(_recorded(in_bags.JOY, Playback.RAW_INPUT), qos=_teleop)
P2_JOY = replace(JOY, name="p2_joy")
CMD_VEL = Topic("cmd_vel", "geometry_msgs/msg/Twist", _teleop,
                inputs.encode_velocity, inputs.decode_velocity, playback=Playback.RAW_INPUT)
# ROS's own topic, in microseconds. ROS's clock keeps only the latest, and could miss the first.
CLOCK: Topic[int] = Topic("/clock", "rosgraph_msgs/msg/Clock", replace(EVENTS, any_publisher=True),
                          lambda now_us: {"clock": encode_time(now_us)},
                          lambda message: decode_time(message.clock))

MATRIX = _images("display/matrix", screens.MATRIX_CODEC)
LCD = _images("display/lcd", screens.LCD_CODEC)
TEXT = Topic("display/text", "duocade/msg/TextScreen", STATE,
             screens.encode_text, screens.decode_text, intra_process=True,
             playback=Playback.OUTPUT)
DIGITS = Topic("display/digits", "duocade/msg/Digits", STATE,
               screens.encode_digits, screens.decode_digits, intra_process=True,
               playback=Playback.OUTPUT)
LAMPS = Topic("display/lamps", "duocade/msg/Lamps", STATE,
              screens.encode_lamps, screens.decode_lamps, intra_process=True,
              playback=Playback.OUTPUT)

TONE = Topic("audio/tone", "duocade/msg/Sound", EVENTS,
             sounds.encode_sound, sounds.decode_sound, intra_process=True,
             playback=Playback.OUTPUT)
EFFECT = replace(TONE, name="audio/effect")
TRACK = Topic("audio/track", "duocade/msg/Track", STATE, sounds.encode_track, sounds.decode_track,
              playback=Playback.OUTPUT)
MUTE: Topic[bool] = Topic("audio/mute", "std_msgs/msg/Bool", STATE, _encode_data, _data,
                          playback=Playback.NEVER)

INFO = Topic("game/info", "duocade/msg/GameInfo", STATE,
             game.encode_info, game.decode_info, intra_process=True,
             playback=Playback.OUTPUT)
SEATS = Topic("game/seats", "duocade/msg/Seats", STATE, game.encode_seats, game.decode_seats,
              playback=Playback.OUTPUT)
TYPED: Topic[str] = Topic("game/typed", "std_msgs/msg/String", STATE, _encode_data, _data,
                          playback=Playback.OUTPUT)
STUDY: Topic[bool] = Topic("game/study", "std_msgs/msg/Bool", STATE, _encode_data, _data,
                           playback=Playback.OUTPUT)
GAME_STATE = Topic("game/state", "duocade/msg/GameState", STATE,
                   game.encode_state, game.decode_state, intra_process=True,
                   playback=Playback.OUTPUT)
GAME_P2_AXES = replace(P2_AXES, name="game/p2_axes", qos=STATE, intra_process=False,
                       playback=Playback.OUTPUT)
JOURNAL = replace(_recorded(in_bags.JOURNAL, Playback.ALWAYS), skips=packs.is_pack)

SETTINGS = Topic("cabinet/settings", "duocade/msg/CabinetSettings", STATE,
                 cabinet.encode_settings, cabinet.decode_settings, playback=Playback.NEVER)
COMMAND = Topic("cabinet/command", "duocade/msg/CabinetCommand", EVENTS,
                cabinet.encode_command, cabinet.decode_command, playback=Playback.NEVER)
KEYS = Topic("cabinet/keys", "std_msgs/msg/String", STATE,
             cabinet.encode_json, cabinet.decode_keys, intra_process=True, playback=Playback.NEVER)
KEY_PRESS = Topic("cabinet/key_press", "std_msgs/msg/String", EVENTS,
                  cabinet.encode_json, cabinet.decode_press, playback=Playback.NEVER)

# The id of a match to keep a bag of even if only bots play it, and each bag that is finished.
KEEP: Topic[str] = Topic("recorder/keep", "std_msgs/msg/String", Qos(depth=16, latched=True),
                         _encode_data, _data, playback=Playback.NEVER)
BAG = Topic("recorder/bag", "duocade/msg/RecordedBag", Qos(depth=16, latched=True),
            cabinet.encode_bag, cabinet.decode_bag, playback=Playback.NEVER)
RECORDER_FAILURE: Topic[str] = Topic("recorder/failure", "std_msgs/msg/String", STATE,
                                     _encode_data, _data, playback=Playback.NEVER)

REPLAY_STATE = Topic("replay/state", "duocade/msg/ReplayState", STATE,
                     game.encode_replay_state, game.decode_replay_state, intra_process=True,
                     playback=Playback.OUTPUT)
REPLAY_COMMAND = Topic("replay/command", "duocade/msg/ReplayCommand", EVENTS,
                       game.encode_replay_command, game.decode_replay_command,
                       playback=Playback.NEVER)

WEB_ADDRESS: Topic[str] = Topic("web/address", "std_msgs/msg/String", STATE, _encode_data, _data,
                                intra_process=True, playback=Playback.NEVER)
CONTROLLER_LOST: Topic[bool] = Topic("input/lost", "std_msgs/msg/Bool", EVENTS, _encode_data, _data,
                                     playback=Playback.NEVER)

LINK_STATUS = Topic("link/status", "duocade/msg/LinkStatus", STATE,
                    health.encode_link, health.decode_link, playback=Playback.NEVER)
DIAGNOSTICS = Topic("/diagnostics", "diagnostic_msgs/msg/DiagnosticArray", EVENTS,
                    health.encode_diagnoses, health.decode_diagnoses)
# fmt: on

INPUTS = (AXES, P2_AXES, BUTTONS)  # axes first, so that a shot leaves from where it was aimed
SIM_INPUTS = (SIM_CONTROLS, SIM_P2_AXES)

# By the field of `Frame` that each carries.
SCREENS: dict[str, Topic[Any]] = {
    "matrix": MATRIX,
    "lcd": LCD,
    "text": TEXT,
    "digits": DIGITS,
    "lamps": LAMPS,
}

# What `--record-screens` adds to a bag.
OUTPUTS: tuple[Topic[Any], ...] = (
    *SCREENS.values(),
    *(EFFECT, TONE, TRACK),
    *(INFO, SEATS, TYPED, STUDY, GAME_STATE, GAME_P2_AXES),
)


def emulated(topic: Topic[T]) -> Topic[T]:
    """Return the twin of an output topic, on which an emulator says what it decoded."""
    return replace(topic, name=f"emulated/{topic.name}")
