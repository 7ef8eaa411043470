"""The selection screen: a song, a mode, and for a StepMania song one of its charts."""

from collections.abc import Mapping

from duocade_kit import Tick
from game_nodes.games.pump_it_up.catalogue import Catalogue
from game_nodes.games.pump_it_up.listing import Edition, Listing
from game_nodes.games.pump_it_up.options import MODES
from game_nodes.games.pump_it_up.sounds import MOVE

_SONG_TURNS = {"p1_dl": -1, "p1_dr": 1}
_MODE_TURNS = {"p1_ul": -1, "p1_ur": 1}


class Selection:
    place: int  # in the catalogue
    listing: Listing
    chart: int  # among those for the mode

    def __init__(
        self, catalogue: Catalogue, mode: str, difficulty: str, controls: Mapping[str, int]
    ) -> None:
        self.mode_given = mode in MODES
        self.mode = mode if self.mode_given else MODES[0]
        self.touched = False  # by player 1
        self.joined = False  # player 2 has stepped on a panel, which changes no choice
        self._catalogue, self._difficulty = catalogue, difficulty
        self._down = {panel: controls[panel] for panel in _MODE_TURNS}
        self._go_to(0)

    @property
    def edition(self) -> Edition | None:
        """Give the chosen chart. A broken song has none."""
        return self.listing.editions_for(self.mode)[self.chart] if self.listing.editions else None

    def step(self, tick: Tick) -> str:
        """Follow the panels, and say "start" or "setup" when the player asks for either."""
        wish = ""
        for control, pressed, _ in tick.events:
            if control in self._down:
                self._down[control] = pressed
            if pressed and not wish:
                wish = self._press(control, tick)
        # A release in a pause comes as no event.
        self._down = {panel: tick.controls[panel] for panel in _MODE_TURNS}
        return wish

    def mark_broken(self, problem: str) -> None:
        self.listing, self.chart = Listing(self.listing.title, problem=problem), 0

    def _press(self, control: str, tick: Tick) -> str:
        self.joined |= control.startswith("p2_")
        self.touched |= control.startswith("p1_")
        if control in _SONG_TURNS:
            self._go_to(self._catalogue.wrap(self.place + _SONG_TURNS[control]))
            tick.tone(MOVE)
        elif control in _MODE_TURNS:
            self._turn_mode(_MODE_TURNS[control])
            tick.tone(MOVE)
            # The two turns have undone each other.
            return "setup" if all(self._down.values()) else ""
        return "start" if control in ("p1_c", "start") else ""

    def _go_to(self, place: int) -> None:
        self.place, self.listing = place, self._catalogue.at(place)
        editions = enumerate(self.listing.editions_for(self.mode))
        self.chart = next((n for n, each in editions if each.answers_to(self._difficulty)), 0)

    def _turn_mode(self, turn: int) -> None:
        """Go through each mode's charts on the way to the next mode."""
        wheel = [
            (mode, chart)
            for mode in MODES
            for chart in range(len(self.listing.editions_for(mode)) or 1)
        ]
        self.mode, self.chart = wheel[(wheel.index((self.mode, self.chart)) + turn) % len(wheel)]
