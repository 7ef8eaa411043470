"""The scores as a running cabinet sees them: in memory, with a thread for the disk."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from duocade_engine.scores.leaderboard import Leaderboard
from duocade_engine.scores.score import Score
from duocade_engine.scores.store import ScoreStore
from duocade_kit import BadInput, Standing


class ScoreCache:
    """Only the first look at the scores, and `close`, wait for the disk.

    What is added shows at once. If it cannot be written there is one warning, and it is tried
    again at each `refresh`.
    """

    def __init__(self, store: ScoreStore, warn: Callable[[str], None]) -> None:
        self._store, self._warn = store, warn
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="scores")
        self._job: Future[None] | None = None
        self._warned = False
        self._rows_read = 0

        self._lock = threading.Lock()  # for all below, and never held while the disk is used
        self._leaderboards: defaultdict[str, Leaderboard] = defaultdict(Leaderboard)
        self._saved: dict[tuple[str, str], Any] = {}
        self._unwritten_scores: list[Score] = []
        self._unwritten_values: dict[tuple[str, str], str] = {}

    def load(self) -> None:
        """Read the store, unless that has been done."""
        if not self._job:
            self.refresh().result()

    def refresh(self) -> Future[None]:
        """Begin to write what is new here, and to read what other cabinets have written."""
        if not self._job or self._job.running() or self._job.done():
            self._job = self._worker.submit(self._exchange)
        return self._job

    def close(self) -> None:
        """Wait until all is written, after a last try at whatever has failed."""
        if self._unwritten_scores or self._unwritten_values:
            self.refresh()
        self._worker.shutdown()

    def standings(self, game: str) -> list[Standing]:
        self.load()
        with self._lock:
            return self._leaderboards[game].chief_standings()

    def leaders(self, game: str) -> dict[str, list[Score]]:
        """Give the best scores on each of a game's boards."""
        self.load()
        with self._lock:
            return {board: list(top) for board, top in self._leaderboards[game].leaders.items()}

    def saved(self, game: str, key: str) -> Any:
        self.load()
        with self._lock:
            text = self._unwritten_values.get((game, key))
            return self._saved.get((game, key)) if text is None else json.loads(text)

    def add(self, scores: Sequence[Score]) -> None:
        self.load()
        with self._lock:
            self._unwritten_scores += scores
        self._count(scores)
        self.refresh()

    def save(self, game: str, key: str, value_json: str) -> None:
        self.load()
        with self._lock:
            self._unwritten_values[game, key] = value_json
        self.refresh()

    def _count(self, scores: Sequence[Score]) -> None:
        for score in scores:
            with self._lock:
                self._leaderboards[score.game].add(score)

    def _exchange(self) -> None:
        for step in (self._write, self._read):
            try:
                step()
            except BadInput as error:
                if not self._warned:
                    self._warned = True
                    self._warn(f"scores are not being kept: {error}")

    def _write(self) -> None:
        with self._lock:
            scores, values = list(self._unwritten_scores), dict(self._unwritten_values)
        if scores:
            self._store.add(scores)
            with self._lock:
                del self._unwritten_scores[: len(scores)]
        for place, text in values.items():
            self._store.save(*place, text)
            with self._lock:
                self._saved[place] = json.loads(text)
                if self._unwritten_values[place] == text:
                    del self._unwritten_values[place]

    def _read(self) -> None:
        scores = self._store.scores(skip=self._rows_read)
        self._rows_read += len(scores)
        self._count(scores)
        saved = self._store.saved()
        with self._lock:
            self._saved = saved
