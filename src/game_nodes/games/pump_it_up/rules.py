"""A match: the selection screen, one song, and its result."""

from collections.abc import Sequence

from duocade_kit import BadInput, Entry, Rules, Setup, Tick
from game_nodes.games.pump_it_up.bests import board_of, read_bests
from game_nodes.games.pump_it_up.catalogue import Catalogue
from game_nodes.games.pump_it_up.judges import TIMED
from game_nodes.games.pump_it_up.listing import Edition
from game_nodes.games.pump_it_up.options import DIFFICULTY, MODE, MODES, SONG
from game_nodes.games.pump_it_up.selection import Selection
from game_nodes.games.pump_it_up.settings import Settings
from game_nodes.games.pump_it_up.sounds import FINISH, NEW_BEST, REFUSE
from game_nodes.games.pump_it_up.stage import Stage

PHASES = ("opening", "setup", "playing", "result")
_GONE = "its file has changed or gone"


class PumpItUp(Rules):
    def __init__(self, setup: Setup) -> None:
        self._catalogue, self._grace_us = Catalogue(setup.read), setup.grace_us
        song, mode, difficulty = (setup.option(each) for each in (SONG, MODE, DIFFICULTY))
        self.tick = 0
        self.shown_since = 0  # the tick at which the screen last got something new to say
        self.bests = read_bests(setup)
        self.settings = Settings(setup)
        self.selection = Selection(self._catalogue, mode, difficulty, setup.controls)
        self.stage: Stage | None = None
        self.title = self.board = ""
        self._chart_facts: tuple[int, ...] = ()
        if song:
            listing = self._catalogue.find(song)
            edition = listing.edition(mode, difficulty)
            if mode not in MODES:
                mode = "double" if edition.kind == "double" else "single"
            if not self._begin(listing.title, edition, mode, now_us=0):
                raise BadInput(f"{song}: {_GONE}")

    @property
    def new_best(self) -> bool:
        return self.over and max(self.scores()) > self.bests.get(self.board, 0)

    def step(self, tick: Tick) -> None:
        self.tick = tick.number
        if self.phase == "opening":
            self._select(tick)
        elif self.phase == "setup" and not self.settings.step(tick):
            self._enter("opening")
        elif self.phase == "playing" and self.stage:
            self.stage.step(tick)
            if self.stage.finished:
                self._finish(tick)

    def facts(self) -> Sequence[int]:
        facts = [PHASES.index(self.phase), self.settings.judge is TIMED]
        if not self.stage:
            chosen = self.selection
            facts += (chosen.place, MODES.index(chosen.mode), chosen.chart, self.settings.item)
            return facts + self.settings.offsets_us
        facts += self._chart_facts
        for lane in self.stage.lanes:
            facts += (lane.offset_us, lane.points, lane.hits, lane.misses)
        return facts

    def scores(self) -> Sequence[int]:
        if self.stage:
            return self.stage.scores()
        return [0, 0] if self.selection.mode == "versus" else [0]

    def entries(self) -> Sequence[Entry]:
        return [Entry(seat, score, self.board) for seat, score in enumerate(self.scores(), 1)]

    def _enter(self, phase: str) -> None:
        self.phase, self.shown_since = phase, self.tick

    def _select(self, tick: Tick) -> None:
        chosen = self.selection
        wish = chosen.step(tick)
        if tick.pressed("p1_ul", "p1_dl", "p1_ur", "p1_dr"):
            self.shown_since = self.tick
        if wish == "setup":
            self.settings.open()
            self._enter("setup")
        elif wish == "start":
            edition = chosen.edition
            if not (
                edition and self._begin(chosen.listing.title, edition, chosen.mode, tick.now_us)
            ):
                chosen.mark_broken(chosen.listing.problem or _GONE)
                tick.tone(REFUSE)

    def _begin(self, title: str, edition: Edition, mode: str, now_us: int) -> bool:
        """Put a chart on the stage, if it is still to be had."""
        loaded = self._catalogue.load(edition)
        if not loaded:
            return False
        (chart, music), judge = loaded, self.settings.judge
        if judge is TIMED:
            self.settings.load_offsets()
        self.stage = Stage(
            chart,
            music,
            mode=mode,
            judge=judge,
            offsets_us=self.settings.offsets_us if judge is TIMED else (0, 0),
            grace_us=self._grace_us,
            start_us=now_us,
        )
        self.title, self.board = title, board_of(edition, mode, judge.name)
        self._chart_facts = (int(chart.fingerprint, 16), MODES.index(mode), self.stage.zero_us)
        self._enter("playing")
        return True

    def _finish(self, tick: Tick) -> None:
        scores = self.scores()
        self.over = True
        if len(set(scores)) > 1:
            self.winner = scores.index(max(scores)) + 1
        self._enter("result")
        tick.play(None)
        tick.tone(NEW_BEST if self.new_best else FINISH)
