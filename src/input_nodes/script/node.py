"""Plays a script on `sim/controls`, counting from the game's tick 0.

A controller board that only a radio joins to the game cannot see that, and counts from the link
coming up, which is what tick 0 waits for.
"""

from collections import deque
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from duocade_bus import topics
from duocade_bus.clocks import wall_us
from duocade_bus.messages.game import GameState
from duocade_bus.messages.health import LinkStatus
from duocade_bus.node import CabinetNode, Placement
from duocade_bus.reporter import Reporter
from duocade_kit import Event, time_of
from duocade_kit.controls import LINK_LOST
from input_nodes.script.parameters import FILE, PARAMETERS
from input_nodes.script.script import Script
from input_nodes.xbee.topics import CONTROLLER_LINK_STATUS

_POLL_SECONDS = 0.002
_DISCOVERY_SECONDS = 0.3  # for a node on this machine that has only just started


class ScriptNode(CabinetNode):
    def __init__(self, placement: Placement, load: Callable[[Path], Script]) -> None:
        super().__init__(placement, PARAMETERS)
        script = load(Path(self.setting(FILE)))
        moves = [Event(*pair) for pair in script.controls.items()]
        moves += sorted((event for _, event in script.events), key=lambda event: event.stamp_us)
        on_panel = (event for event in moves if event.control != LINK_LOST)
        by_moment = groupby(on_panel, key=lambda event: event.stamp_us)
        self._moments = deque((stamp_us, list(events)) for stamp_us, events in by_moment)
        self._values: dict[str, int] = {}
        self._zero_us: int | None = None
        self._link_up_us: int | None = None
        self._panel = Reporter(self, topics.SIM_CONTROLS)
        self.listen(topics.GAME_STATE, self._find_tick_zero)
        self.listen(CONTROLLER_LINK_STATUS, self._find_link)

    def _find_tick_zero(self, state: GameState) -> None:
        self._begin(state.stamp_us - time_of(state.tick))

    def _find_link(self, status: LinkStatus) -> None:
        if status.up and self._link_up_us is None:
            up_us = self._link_up_us = wall_us()
            self._discovery = self.every(_DISCOVERY_SECONDS, lambda: self._begin_if_alone(up_us))

    def _begin_if_alone(self, up_us: int) -> None:
        """If the far end of the radio is in this graph, then so is the game: wait for it."""
        self._discovery.cancel()
        if not self.count_publishers(topics.LINK_STATUS.name):
            self._begin(up_us)

    def _begin(self, zero_us: int) -> None:
        if self._zero_us is None:
            self._zero_us = zero_us
            self._timer = self.every(_POLL_SECONDS, lambda: self._play(zero_us))

    def _play(self, zero_us: int) -> None:
        while self._moments and zero_us + self._moments[0][0] <= wall_us():
            stamp_us, events = self._moments.popleft()
            self._report(events, zero_us + stamp_us)
        if not self._moments:
            self._timer.cancel()

    def _report(self, events: list[Event], stamp_us: int) -> None:
        """Send one moment's moves together, unless a control moves twice in it."""
        moved: set[str] = set()
        typed = "".join(chr(event.value) for event in events if event.control == "text")
        for control, value, _ in events:
            if control in moved:
                self._panel.update(self._values, stamp_us)
                moved.clear()
            if control != "text":
                self._values[control] = value
                moved.add(control)
        self._panel.update(self._values, stamp_us, typed)
