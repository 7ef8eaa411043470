"""Runs a `MatchRunner` against the steady clock."""

from duocade_engine.clocks import steady_us, wall_us
from duocade_engine.live.host import Host
from duocade_engine.live.outputs import OutputPublisher
from duocade_engine.plugins.file_watch import FileWatch
from duocade_engine.runner import MatchRunner
from duocade_kit import SECOND_US, TICKS_PER_SECOND, BadInput, Event, Summary, ticks, time_of

WARN_EVERY_US = 5 * SECOND_US
MAX_CATCH_UP = ticks(ms=250)  # more than this at once would be a blur that costs lives


class Pace:
    """Times are microseconds by the steady clock."""

    def __init__(self, now_us: int, done: int = 0) -> None:
        self._zero_us = now_us - time_of(done)
        self.done = done
        self.dropped = 0  # ticks by which the game has fallen behind for good

    def game_us(self, moment_us: int) -> int:
        """Convert a moment to the game's time since tick 0."""
        return moment_us - self._zero_us - time_of(self.dropped)

    def take(self, now_us: int, *, ahead_us: int = 0) -> int:
        """Give the number of ticks to run now, counting those due within `ahead_us`."""
        due = (self.game_us(now_us) + ahead_us) * TICKS_PER_SECOND // SECOND_US - self.done
        self.dropped += max(due - MAX_CATCH_UP, 0)
        due = min(max(due, 0), MAX_CATCH_UP)
        self.done += due
        return due


class LiveGame:
    """A `Session`. It finishes after `limit` ticks, if that is not 0, or with `once` one match."""

    def __init__(
        self,
        host: Host,
        runner: MatchRunner,
        outputs: OutputPublisher,
        *,
        limit: int = 0,
        once: bool = False,
        watch: FileWatch | None = None,
    ) -> None:
        self.runner = runner
        self.finished = False
        self._host, self._outputs = host, outputs
        self._limit, self._once, self._watch = limit, once, watch
        self._pace: Pace | None = None
        self._waiting: list[Event] = []
        self._warned_us = -WARN_EVERY_US
        outputs.draw(runner.match)

    @property
    def failed(self) -> bool:
        return self._once and bool(self.runner.match.crash)

    @property
    def paused(self) -> bool:
        """While it is, the heartbeat runs the ticks in batches, so `advance` need not be called."""
        return bool(self.runner.match.paused)

    @property
    def next_tick_in_us(self) -> int:
        pace = self._pace
        return time_of(pace.done + 1) - pace.game_us(steady_us()) if pace else 0

    def summary(self) -> Summary:
        return self.runner.summary()

    def start(self) -> None:
        self.runner.start()
        self.resume()

    def resume(self) -> None:
        """Go on in real time from the tick that the runner has reached."""
        self._pace = Pace(steady_us(), self.runner.ticks)
        self._publish()

    def add_events(self, events: list[Event]) -> None:
        """Ticks that were due before an event came must not get it, and a press need not wait."""
        self.advance()
        self._waiting += events
        if any(event.is_press for event in events):
            self.advance(time_of(1))

    def advance(self, ahead_us: int = 0) -> None:
        pace = self._pace
        if self.finished or not pace:
            return
        dropped, now_us = pace.dropped, steady_us()
        count = pace.take(now_us, ahead_us=ahead_us)
        if pace.dropped > dropped and now_us - self._warned_us >= WARN_EVERY_US:
            self._warned_us, lost_ms = now_us, time_of(pace.dropped - dropped) // 1000
            self._host.warn(f"the game is behind: it lost {lost_ms} ms")
        sounded = False
        for _ in range(count):
            events = [e._replace(stamp_us=pace.game_us(e.stamp_us)) for e in self._waiting]
            self._waiting = []
            self._outputs.sound(tick := self.runner.step(events))
            sounded |= bool(tick.effects or tick.tones)
            if (self._once and self.runner.match_ended) or 0 < self._limit <= self.runner.ticks:
                self.finished = True
                break
        if sounded and not self.finished:
            # A sound still has the mixer's buffer to wait for, so let a speaker take it first.
            self._host.defer(lambda: None if self.finished else self._publish())
        elif count:
            self._publish()

    def heartbeat(self) -> None:
        if self.paused:
            self.advance()
        if self._watch and self._pace and not self.finished:
            self._reload(self._watch)

    def stop(self) -> None:
        self.finished = True
        self.runner.stop()
        self._outputs.stop_music()

    def close(self) -> None:
        if self._watch:
            self._watch.close()
        self.runner.resources.close()

    def _publish(self) -> None:
        runner = self.runner
        self._outputs.draw(runner.match)
        tick_us = time_of(runner.ticks + 1) - time_of(runner.ticks)
        due_us = wall_us() + self.next_tick_in_us - tick_us
        self._outputs.report(runner.match, runner.match_id, due_us)

    def _reload(self, watch: FileWatch) -> None:
        for saved in watch.saves():
            try:
                if isinstance(saved, BadInput):
                    raise saved
                self.runner.reload(saved)
            except BadInput as error:
                self._host.error(f"{error}\nThe game goes on as it was before this save.")
            else:
                self._host.info(f"reloaded {watch.file}")
