"""The scores on disk."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from duocade_engine.files.folders import data_home
from duocade_engine.scores.database import damaged, transaction
from duocade_engine.scores.score import Score

_PLAIN = {
    "match_id": str, "game": str, "seat": int, "board": str, "name": str,
    "points": int, "rounds": int, "seed": int, "digest": str, "began_us": int,
}  # fmt: skip
_COLUMNS = ", ".join((*_PLAIN, "options", "bots"))
_INSERT = f"INSERT OR IGNORE INTO scores ({_COLUMNS}) VALUES ({'?, ' * len(_PLAIN)}?, ?)"
_SELECT = f"""SELECT {_COLUMNS}, CAST(path AS BLOB) FROM scores LEFT JOIN bags USING (match_id)
    ORDER BY number LIMIT -1 OFFSET ?"""
_YEAR_9999_US = 253_370_764_800_000_000


class ScoreStore:
    """Each call is one transaction, on any thread. It blocks, and fails with `BadInput`.

    Only a write creates the file.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_home() / "scores.sqlite3"

    def add(self, scores: Iterable[Score]) -> None:
        """Store scores. Adding one a second time changes nothing."""
        rows = [
            (
                *(getattr(s, name) for name in _PLAIN),
                json.dumps(dict(s.options)),
                json.dumps(s.bots),
            )
            for s in scores
        ]
        with transaction(self.path, writing=True) as database:
            database.executemany(_INSERT, rows)

    def link_bag(self, match_id: str, path: Path | str) -> None:
        """Note where a match's bag is, before or after its scores are stored."""
        whole, folder = Path(path).absolute(), self.path.absolute().parent
        # Within the data folder it is relative, so that the folder can be copied elsewhere.
        stored = whole.relative_to(folder) if whole.is_relative_to(folder) else whole
        link = (match_id, os.fsencode(stored.as_posix()))
        with transaction(self.path, writing=True) as database:
            database.execute("INSERT OR REPLACE INTO bags VALUES (?, ?)", link)

    def save(self, game: str, key: str, value_json: str) -> None:
        with transaction(self.path, writing=True) as database:
            database.execute(
                "INSERT OR REPLACE INTO saved VALUES (?, ?, ?)", (game, key, value_json)
            )

    def scores(self, *, skip: int = 0) -> list[Score]:
        """Give the scores in the order that they were stored, less the first `skip`."""
        with transaction(self.path, writing=False) as database:
            rows = database.execute(_SELECT, (skip,)).fetchall()
        return [self._score(row) for row in rows]

    def saved(self) -> dict[tuple[str, str], Any]:
        """Give the values that games have saved, by game and key."""
        with transaction(self.path, writing=False) as database:
            rows = database.execute("SELECT game, key, json FROM saved").fetchall()
        return {(game, key): self._json(text) for game, key, text in rows}

    def best_match_ids(self) -> set[str]:
        """Give the match in which each player first made their best, on each board of each game."""
        bests: dict[tuple[str, str, str], Score] = {}
        for score in sorted(self.scores(), key=lambda score: -score.points):
            bests.setdefault((score.game, score.board, score.player), score)
        return {score.match_id for score in bests.values()}

    def _score(self, row: tuple[Any, ...]) -> Score:
        *cells, options, bots, bag = row
        plain = dict(zip(_PLAIN, cells, strict=True))
        options, bots = self._json(options), self._json(bots)
        if not (
            all(type(plain[name]) is kind for name, kind in _PLAIN.items())
            and 0 <= plain["began_us"] < _YEAR_9999_US
            and isinstance(options, dict)
            and isinstance(bots, list)
        ):
            raise damaged(self.path, "a score has a value of the wrong kind")
        path = self._bag_path(os.fsdecode(bag)) if bag else None
        return Score(**plain, options=options, bots=tuple(bots), bag=path)

    def _bag_path(self, stored: str) -> Path:
        """Some files link a recording by an absolute path, from before their folder was moved."""
        folder = self.path.absolute().parent
        path = folder / stored
        if path.parent.name == "recordings" and path.parent.parent != folder:
            moved = folder / "recordings" / path.name
            return moved if os.access(moved, os.F_OK) else path
        return path

    def _json(self, text: Any) -> Any:
        try:
            return json.loads(text)
        except (TypeError, ValueError):
            raise damaged(self.path, "a value is not JSON") from None
