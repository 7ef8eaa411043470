"""Stores, as a cabinet starts, the scores of whole bags that a kill kept from being stored."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duocade_engine.match.journal.recording import MAX_HOURS
from duocade_engine.match.journal.rules import game_named
from duocade_engine.messages.journal import End, Opening
from duocade_engine.storage.recorder.paths import bag_file, recordings_folder
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import BadInput, Game

if TYPE_CHECKING:
    from duocade_engine.replay.scores.rebuild import Result

CLOSING_SECONDS = 2.0  # how long a cabinet that is stopping lets it go on
_LATEST_LINKS = 100  # among which bags in other folders are looked for
_BATCH = 20  # bags whose results are stored together
_WORK_SECONDS, _REST_SECONDS = 0.001, 0.002  # by turns, so that the game's thread never waits long


class _Stopped(BaseException):
    """Ends the thread. It is no `Exception`, so it cannot be taken for a game's crash."""


class ScoreRecovery:
    """Recovers scores on its own thread, and calls `stored` there after it has stored any.

    A bag whose result is in the scores' file is not read. `file_game` is a game that is not
    installed.
    """

    def __init__(self, stored: Callable[[], object], file_game: Game[Any] | None = None) -> None:
        self._stored, self._file_game = stored, file_game
        self._store = ScoreStore()
        self._rest_at = 0.0
        self._stop_at: float | None = None
        self._thread = threading.Thread(target=self._run, name="score recovery", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Wait a little for it to finish. What is left is done at the next start."""
        self._stop_at = time.monotonic() + CLOSING_SECONDS
        self._thread.join(2 * CLOSING_SECONDS)  # an outside game may be stuck in a tick

    def _run(self) -> None:
        with suppress(BadInput, _Stopped):  # the cache warns of a scores' file that is unusable
            bags = list(self._unsettled_bags().items())
            for first in range(0, len(bags), _BATCH):
                self._recover(dict(bags[first : first + _BATCH]))

    def _unsettled_bags(self) -> dict[str, Path]:
        names: list[str] = []
        with suppress(OSError):
            names = sorted(os.listdir(recordings_folder()))  # noqa: PTH208
        with self._store.reading() as queries:
            linked = queries.latest_links(_LATEST_LINKS)
            unsettled = queries.unsettled(dict.fromkeys((*names, *linked)))
        bags = {name: linked.get(name) or recordings_folder() / name for name in unsettled}
        return {name: bag for name, bag in bags.items() if os.access(_file(name, bag), os.F_OK)}

    def _recover(self, bags: dict[str, Path]) -> None:
        from duocade_engine.replay.scores.rebuild import store_results  # slow to load

        results = [result for each in bags.items() if (result := self._result(*each))]
        if results:
            store_results(self._store, results)
            self._store.settle(result.match_id for result in results)
            self._stored()

    def _result(self, match_id: str, bag: Path) -> "Result | None":
        """Return what a bag has to store, which may be nothing, or None if it is not yet known."""
        from duocade_engine.replay.scores.rebuild import Result, result_of
        from duocade_engine.storage.bags.matches import read_match

        file, nothing = _file(match_id, bag), Result(match_id, 0, bag)
        opening, end = self._opening_and_end(file)
        if not (opening and end):  # another cabinet may still be playing it
            return nothing if _age_hours(file) > MAX_HOURS else None
        if not (opening.ranked and end.reason == "over"):
            return nothing
        if not (game := game_named(opening.game, self._file_game)):
            return None  # it may be installed, or mended, by the next start
        self._store.use(game)
        try:
            result = result_of(read_match(file), bag, game, self._rest)
        except BadInput:  # `duocade scores --rebuild` says why
            return nothing
        return result if result.match_id == match_id else nothing

    def _opening_and_end(self, file: Path) -> tuple[Opening | None, End | None]:
        from duocade_engine.storage.bags import topics
        from duocade_engine.storage.bags.cdr import deserialize
        from duocade_engine.storage.bags.reader import BagReader

        opening = None
        with suppress(BadInput, OSError, ValueError):
            for message in BagReader(file).messages(topics.JOURNAL.type):
                self._rest()
                body = deserialize(topics.JOURNAL, message.data).body
                if isinstance(body, End):
                    return opening, body
                if isinstance(body, Opening):
                    opening = body
        return opening, None

    def _rest(self) -> None:
        now = time.monotonic()
        if self._stop_at is not None:
            if now > self._stop_at:
                raise _Stopped
        elif now > self._rest_at:
            time.sleep(_REST_SECONDS)
            self._rest_at = time.monotonic() + _WORK_SECONDS


def _file(match_id: str, bag: Path) -> Path:
    return bag / bag_file(match_id, None).name


def _age_hours(file: Path) -> float:
    try:
        return (time.time() - file.stat().st_mtime) / 3600
    except OSError:
        return 0
