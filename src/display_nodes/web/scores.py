"""The scores view: the tables, and each score's film and bag."""

import asyncio
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from duocade_engine.storage.recorder.paths import bag_file
from duocade_engine.storage.scores.listing import MOST_TABLES, Line, ScoreTables
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from duocade_engine.system.clocks import steady_us
from duocade_kit import SECOND_US

LINES = 20  # on each board
FRESH_US = SECOND_US  # however many ask, the store is read no more often
MAX_FILES = 16  # films and bags that are kept ready
MAX_WAITING_FILMS = 4
FILM_SECONDS = 300  # the longest that one export may take


class NotReady(Exception):
    """A film or a bag exists, but cannot be served now. The text says why."""


class ScoreFiles:
    """Serves the tables, films and bags. A match's id is looked up, and never made into a path.

    `export_command` is followed by a bag and the GIF to write. It runs in a process of its own
    at low priority, so that it delays no play.
    """

    def __init__(self, export_command: Sequence[str], in_play: Callable[[str], bool]) -> None:
        self._export_command, self._in_play = export_command, in_play
        self._worker = ThreadPoolExecutor(1, "web scores")
        self._folder = tempfile.TemporaryDirectory(prefix="duocade-web-")
        self._store = ScoreStore()
        self._games: dict[str, tuple[int, Line]] = {}  # each game's revision, and its tables
        self._read_us = -FRESH_US
        self._files: dict[Path, asyncio.Task[None]] = {}  # the oldest first
        self._exporting = asyncio.Lock()

    async def tables(self) -> list[Line]:
        return await asyncio.wrap_future(self._worker.submit(self._read))

    async def bag(self, match_id: str) -> Path | None:
        """Return a ZIP file of the bag's folder."""
        return await self._file(match_id, ".zip", self._pack)

    async def film(self, match_id: str) -> Path | None:
        return await self._file(match_id, ".gif", self._export)

    async def close(self) -> None:
        for task in self._files.values():
            task.cancel()
        await asyncio.gather(*self._files.values(), return_exceptions=True)
        self._worker.shutdown(cancel_futures=True)
        self._folder.cleanup()

    def _read(self) -> list[Line]:
        """Return people's tables. Only a game whose scores have changed is read again."""
        if steady_us() - self._read_us >= FRESH_US:
            with self._store.reading() as queries:
                revisions = queries.revisions()
            self._games = {
                game: known
                if (known := self._games.get(game)) and known[0] == revision
                else (revision, self._read_game(game))
                for game, revision in sorted(revisions.items())
            }
            self._read_us = steady_us()
        return [game for _, game in self._games.values() if game["boards"]]

    def _read_game(self, name: str) -> Line:
        tables = ScoreTables.of(name, self._store)
        with self._store.reading() as queries:
            boards = [
                {
                    "board": ", ".join(filter(None, (ranking.board, ranking.terms))),
                    "lines": _lines(tables, queries.leaders(key, LINES)),
                }
                for ranking, key in queries.rankings(name, MOST_TABLES, people=True).items()
            ]
        return {"title": tables.title, "films": bool(tables.game), "boards": boards}

    def _storage_file(self, match_id: str) -> Path | None:
        with self._store.reading() as queries:
            scores = queries.scores_of(match_id)
        return _own_file(match_id, scores[0].bag) if scores else None

    async def _file(
        self, match_id: str, suffix: str, make: Callable[[Path, Path], Any]
    ) -> Path | None:
        storage = await asyncio.wrap_future(self._worker.submit(self._storage_file, match_id))
        if not storage or self._in_play(match_id):
            return None
        out = Path(self._folder.name, storage.stem.removesuffix("_0") + suffix)
        if out not in self._files:
            self._make_room()
            self._files[out] = asyncio.create_task(make(storage, out))
        try:
            await asyncio.shield(self._files[out])
        except (NotReady, OSError):
            self._files.pop(out, None)
            raise
        return out

    def _make_room(self) -> None:
        done = [out for out, task in self._files.items() if task.done()]
        if len(self._files) - len(done) >= MAX_WAITING_FILMS:
            raise NotReady("Other matches are being exported. Try again soon.")
        for out in done[: max(len(self._files) + 1 - MAX_FILES, 0)]:
            del self._files[out]
            out.unlink(missing_ok=True)

    async def _pack(self, storage: Path, out: Path) -> None:
        def pack() -> None:
            with zipfile.ZipFile(out, "w", strict_timestamps=False) as archive:
                for file in filter(_is_plain_file, (storage.with_name("metadata.yaml"), storage)):
                    archive.write(file, f"{out.stem}/{file.name}")

        await asyncio.wrap_future(self._worker.submit(pack))

    async def _export(self, storage: Path, out: Path) -> None:
        async with self._exporting:
            quiet = asyncio.subprocess.DEVNULL
            command = (*self._export_command, str(storage), str(out))
            child = await asyncio.create_subprocess_exec(
                *command, cwd=out.parent, stdin=quiet, stdout=quiet, stderr=quiet
            )
            try:
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.setpriority(os.PRIO_PROCESS, child.pid, 19)
                status = await asyncio.wait_for(child.wait(), FILM_SECONDS)
            except asyncio.TimeoutError:
                raise NotReady("This match is too long to export here. Download its bag.") from None
            finally:
                with suppress(ProcessLookupError):
                    child.kill()
                await child.wait()
        if status:
            raise NotReady("This bag cannot be played back. `duocade verify` says why.")


def _lines(tables: ScoreTables, leaders: Sequence[Score]) -> list[Line]:
    return [
        {
            "rank": rank,
            "name": score.name,
            "score": tables.shown(score.points),
            "time": score.began.isoformat(),
            "match": score.match_id if _own_file(score.match_id, score.bag) else None,
        }
        for rank, score in enumerate(leaders, 1)
    ]


def _own_file(match_id: str, bag: Path | None) -> Path | None:
    """Return the match's own file in its bag's folder, if it is still there."""
    file = Path(bag, bag_file(match_id, None).name) if bag else None
    return file if file and _is_plain_file(file) else None


def _is_plain_file(path: Path) -> bool:
    return os.path.isfile(path) and not path.is_symlink()  # noqa: PTH113
