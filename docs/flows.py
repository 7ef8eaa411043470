"""Which node publishes and reads which topic. test/docs holds this against the live nodes.

Names are as a node has them before any remapping, and `emulated/` ones exist only when emulated.
"""

from typing import NamedTuple


class Flow(NamedTuple):
    publishers: list[str]
    readers: list[str]
    about: str


_DRIVERS = "adc buttons evdev xbee_tx xbee_rx matrix graphic_lcd text_lcd digits lamps tone mp3"
_GAME = "game replay"
_WINDOW = "window panel"
_INPUT_READERS = f"xbee_tx recorder {_GAME}"

# fmt: off
_ROWS = (
    ("sim/controls", f"{_WINDOW} script", "adc buttons evdev", "Hands on the simulated panel"),
    ("joy", "", "joy", "Any ROS gamepad"),
    ("input/buttons", "buttons joy evdev xbee_rx", _INPUT_READERS, "A source's buttons"),
    ("input/axes", "adc joy evdev xbee_rx", _INPUT_READERS, "A source's stick and dial"),
    ("display/matrix", _GAME, f"{_WINDOW} matrix", "64x64, `rgb8`"),
    ("display/lcd", _GAME, f"{_WINDOW} graphic_lcd", "128x64, `mono8`"),
    ("display/text", _GAME, f"{_WINDOW} text_lcd", "Up to 20x4 characters"),
    ("display/digits", _GAME, f"{_WINDOW} digits", "Four digits"),
    ("display/lamps", _GAME, f"{_WINDOW} lamps", "The colour lamp and the seats' lamps"),
    ("audio/tone", _GAME, "speaker tone mp3", "A sound that cuts off the last"),
    ("audio/effect", _GAME, "speaker tone mp3", "A sound that may overlap others"),
    ("audio/track", _GAME, "speaker tone mp3", "The music, and where it has got to"),
    ("audio/mute", _WINDOW, f"{_WINDOW} speaker mp3", "Silence"),
    ("game/info", _GAME, f"{_WINDOW} evdev", "The game's displays and controls"),
    ("game/state", _GAME, f"{_WINDOW} script text_lcd", "Phase, scores and controls"),
    ("game/journal", "game", "recorder replay", "All that a replay needs"),
    ("replay/state", "replay", _WINDOW, "Position and speed"),
    ("replay/command", _WINDOW, "replay", "Pause, seek or take over"),
    ("link/status", "xbee_rx", f"{_WINDOW} {_GAME}", "The radio, from the display board"),
    ("controller/link/status", "xbee_tx", "script", "The radio, from the controller board"),
    ("/diagnostics", _DRIVERS, "", "Each part's health"),
    ("emulated/xbee/in_range", "", "xbee_air", "False parts the emulated radios"),
    ("emulated/xbee/controller/plugged", "", "xbee_air", "False unplugs that board's radio"),
    ("emulated/xbee/display/plugged", "", "xbee_air", "False unplugs that board's radio"),
)
# fmt: on

FLOWS = {name: Flow(by.split(), to.split(), about) for name, by, to, about in _ROWS}
