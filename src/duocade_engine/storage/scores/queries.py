"""Every query on the scores. The command, the page, the menu, games and retention all use these.

Each uses an index, and reads only the tables of scores that it is asked about.
"""

import json
import os
import re
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from enum import IntEnum
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from duocade_engine.controls.sources import PERSON
from duocade_engine.storage.scores.database import damaged
from duocade_engine.storage.scores.ranking import Ranking
from duocade_engine.storage.scores.score import Score
from duocade_kit import Standing

LEADERS = 10  # in each table
MOST_STANDINGS = 400  # since they go into every match's journal
MOST_NAMES = 20
ALL = -1  # as a limit

# A score's columns. The plain ones hold the field of that name as it is, and the others hold JSON.
PLAIN_COLUMNS = {
    "match_id": str, "game": str, "seat": int, "board": str, "name": str, "player": str,
    "points": int, "rounds": int, "seed": int, "seed_was_chosen": int, "digest": str,
    "began_us": int,
}  # fmt: skip
JSON_COLUMNS = ("options", "bots", "programs")

_SCORES = f"""SELECT {", ".join((*PLAIN_COLUMNS, *JSON_COLUMNS))}, CAST(path AS BLOB)
    FROM scores LEFT JOIN bags USING (match_id)"""
_BEST_FIRST = "ORDER BY points DESC, number"  # of equal scores, the earlier ranks higher
_LISTED = "(SELECT value FROM json_each(?))"
_NOT_LEFT_OUT = f"number NOT IN (SELECT number FROM scores WHERE match_id IN {_LISTED})"
_SUMS = f"""WITH sums AS (
    SELECT ranking, name_key, min(number) AS first, max(number) AS latest,
        CAST(max(points) AS INTEGER) AS best, CAST(total(points) AS INTEGER) AS total,
        CAST(total(rounds) AS INTEGER) AS rounds, count(*) AS matches
    FROM scores WHERE ranking IN {_LISTED} AND {_NOT_LEFT_OUT} GROUP BY ranking, name_key)"""
_ORDERS = {
    "latest": "latest DESC",
    "best": "best DESC",
    "total": "total DESC",
    "per_round": "total * 1.0 / max(rounds, 1) DESC",
}
_NAMED_SCORES_READ = 2000  # the latest, among which the last players are looked for
_YEAR_9999_US = 253_370_764_800_000_000
_MATCH_FILE = re.compile(r"(\d{4}-\d\d-\d\d_\d{6}_\w+_[0-9a-f]{6})_0\.mcap")


class Merit(IntEnum):
    """The highest rank among a match's scores."""

    ORDINARY = 0
    LEADER = 1  # among the best ten of its table
    BEST = 2  # the first match in which a name made its best score in a table


class Queries:
    """Reads an open scores' file. The scores of the matches in `left_out` are not ranked."""

    def __init__(
        self, database: sqlite3.Connection, path: Path, left_out: Iterable[str] = ()
    ) -> None:
        self._execute, self._path, self._left_out = database.execute, path, _listed(left_out)
        self._folder = path.absolute().parent
        self._parsed = cache(self._json)  # most scores have the same options

    def revisions(self) -> dict[str, int]:
        """Return a number for each game that has scores. It changes whenever they do."""
        return dict(self._execute("SELECT game, revision FROM games"))

    def rankings(self, game: str, most: int = ALL, *, people: bool = False) -> dict[Ranking, int]:
        """Return the ids of a game's tables, or of its `people`'s, in their `order`.

        `most` keeps those that were played last: that many ordinary tables, that many with terms,
        and as many again of programs'.
        """
        ids: dict[Ranking, int] = {}
        for player, terms in product(("=",) if people else ("=", "!="), ("=", ">")):
            query = f"""SELECT board, terms, player, id,
                    (SELECT max(number) FROM scores WHERE ranking = id) AS latest
                FROM rankings WHERE game = ? AND player {player} ? AND terms {terms} ''
                ORDER BY latest DESC LIMIT ?"""
            rows = self._execute(query, (game, PERSON, most))
            ids |= {Ranking(*ranking): key for *ranking, key, latest in rows if latest}
        return dict(sorted(ids.items(), key=lambda pair: pair[0].order))

    def leaders(self, ranking: int, most: int = LEADERS) -> list[Score]:
        """Return a table's scores, the best first."""
        where = f"WHERE ranking = ? AND {_NOT_LEFT_OUT} {_BEST_FIRST} LIMIT ?"
        return list(self._scores(where, ranking, self._left_out, most))

    def has_names(self, ranking: int) -> bool:
        query = "SELECT 1 FROM scores WHERE ranking = ? AND name_key > '' LIMIT 1"
        return bool(self._execute(query, (ranking,)).fetchone())

    def standings(self, ranking: int, order: str, most: int = ALL) -> list[Standing]:
        """Return the sums of each name in a table, by `best`, `total` or `per_round`.

        All spellings of a name count as one, under the first.
        """
        return self._standings([ranking], [order], most, f"{_ORDERS[order]}, name_key")

    def chief_standings(self, rankings: Collection[int]) -> list[Standing]:
        """Return the sums of each name in these tables, with the latest to play last.

        Of more than `MOST_STANDINGS`, the top of each order is kept, and the latest to play.
        """
        return self._standings(rankings, _ORDERS, MOST_STANDINGS, "latest")

    def names(self) -> list[str]:
        """Return the names of the last people to score in any game, the latest first."""
        query = f"""SELECT name_key, CAST(name AS TEXT) FROM scores
            WHERE player = '{PERSON}' AND name != ''
            ORDER BY number DESC LIMIT {_NAMED_SCORES_READ}"""
        names: dict[str, str] = {}
        with closing(self._execute(query)) as rows:
            while len(names) < MOST_NAMES and (row := rows.fetchone()):
                names.setdefault(*row)
        return list(names.values())

    def scores(self, game: str | None = None) -> list[Score]:
        """Return all the scores, or one game's, in the order in which they were stored."""
        return list(self._scores("WHERE game = coalesce(?, game) ORDER BY number", game))

    def scores_of(self, match_id: str) -> list[Score]:
        return list(self._scores("WHERE match_id = ? ORDER BY number", match_id))

    def alike(self, game: str) -> Iterator[tuple[Score, str]]:
        """Yield one of each group of scores with the same terms, and their numbers as JSON."""
        query = """SELECT min(number), json_group_array(number) FROM scores WHERE game = ?
            GROUP BY board, player, options, bots, programs, seed_was_chosen,
                seed * seed_was_chosen"""
        for first, numbers in self._execute(query, (game,)).fetchall():
            [score] = self._scores("WHERE number = ?", first)
            yield score, numbers

    def matches_ending(self, ending: str) -> list[str]:
        """Return the scored matches whose id is that text, or ends in it after a `_`."""
        query = """SELECT DISTINCT match_id FROM scores
            WHERE substr('_' || match_id, -length(:end)) = :end COLLATE NOCASE"""
        end = f"_{ending}".encode(errors="replace").decode()
        return [match_id for (match_id,) in self._execute(query, {"end": end})]

    def count_rankings(self, game: str) -> int:
        query = """SELECT count(*) FROM rankings
            WHERE game = ? AND EXISTS (SELECT 1 FROM scores WHERE ranking = id)"""
        return int(self._execute(query, (game,)).fetchone()[0])

    def saved(self) -> dict[tuple[str, str], Any]:
        """Return the values that games have saved, by game and key."""
        rows = self._execute("SELECT game, key, json FROM saved")
        return {(game, key): self._json(text) for game, key, text in rows}

    def links(self, match_ids: Iterable[str]) -> dict[str, Path]:
        """Return the bags of those matches that have a link, in the order of their linking."""
        return self._links(f"match_id IN {_LISTED}", _listed(match_ids))

    def latest_links(self, most: int) -> dict[str, Path]:
        return self._links("rowid > (SELECT max(rowid) FROM bags) - ?", most)

    def unsettled(self, match_ids: Iterable[str]) -> list[str]:
        """Return those matches of which it is not yet known whether they have a score."""
        query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT match_id FROM settled)"
        return [match_id for (match_id,) in self._execute(query, (_listed(match_ids),))]

    def merits(self, match_ids: Iterable[str]) -> dict[str, Merit]:
        """Return the merit of each of those matches whose result is stored."""
        rivals = "SELECT number FROM scores WHERE ranking = own.ranking"
        query = f"""SELECT match_id, max(CASE
                WHEN number = ({rivals} AND name_key = own.name_key {_BEST_FIRST} LIMIT 1) THEN 2
                ELSE number IN ({rivals} {_BEST_FIRST} LIMIT {LEADERS}) END)
            FROM scores AS own WHERE match_id IN {_LISTED} GROUP BY match_id"""
        unscored = f"SELECT match_id, 0 FROM unscored WHERE match_id IN {_LISTED}"
        listed = (_listed(match_ids),)
        rows = (*self._execute(unscored, listed), *self._execute(query, listed))
        return {match_id: Merit(merit) for match_id, merit in rows}

    def _standings(
        self, rankings: Collection[int], orders: Iterable[str], most: int, sorted_by: str
    ) -> list[Standing]:
        """Return up to `most` sums, taken in turn from the top of each of the orders."""
        tops = " UNION ALL ".join(
            f"""SELECT key AS place, value AS first FROM json_each((SELECT json_group_array(first)
                FROM (SELECT first FROM sums ORDER BY {_ORDERS[order]}, name_key LIMIT {most})))"""
            for order in orders
        )
        query = f"""{_SUMS}
            SELECT (SELECT board FROM rankings WHERE id = ranking),
                (SELECT CAST(name AS TEXT) FROM scores WHERE number = first),
                best, total, rounds, matches
            FROM sums WHERE first IN (
                SELECT first FROM ({tops}) GROUP BY first ORDER BY min(place), first LIMIT {most})
            ORDER BY {sorted_by}"""
        return [Standing(*row) for row in self._execute(query, (_listed(rankings), self._left_out))]

    def _links(self, where: str, value: object) -> dict[str, Path]:
        query = f"SELECT match_id, CAST(path AS BLOB) FROM bags WHERE {where} ORDER BY rowid"
        return {match_id: self._bag(path) for match_id, path in self._execute(query, (value,))}

    def _scores(self, where: str, *values: object) -> Iterator[Score]:
        for *cells, options, bots, programs, link in self._execute(f"{_SCORES} {where}", values):
            plain = dict(zip(PLAIN_COLUMNS, cells, strict=True))
            options, bots, programs = map(self._parsed, (options, bots, programs))
            if not (
                list(map(type, cells)) == list(PLAIN_COLUMNS.values())
                and 0 <= plain["began_us"] < _YEAR_9999_US
                and (type(options), type(bots), type(programs)) == (dict, list, list)
            ):
                raise damaged(self._path, "a score has a value of the wrong kind")
            plain["seed_was_chosen"] = bool(plain["seed_was_chosen"])
            bag = self._bag(link) if link else None
            if bag and _holds_another_match(bag, plain["match_id"]):
                bag = None
            yield Score(
                **plain, options=options, bots=tuple(bots), programs=tuple(programs), bag=bag
            )

    def _bag(self, link: bytes) -> Path:
        """Return a link's path. The first release's are absolute, and the folder may have moved."""
        path = self._folder / os.fsdecode(link)
        if path.parent.name == "recordings" and path.parent.parent != self._folder:
            moved = self._folder / "recordings" / path.name
            return moved if os.access(moved, os.F_OK) else path
        return path

    def _json(self, text: Any) -> Any:
        try:
            return json.loads(text)
        except (TypeError, ValueError):
            raise damaged(self._path, "a value is not JSON") from None


def _listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def _holds_another_match(bag: Path, match_id: str) -> bool:
    """Return whether a match's folder was deleted, and another match was recorded into it."""
    try:
        names = [] if bag.name == match_id else os.listdir(bag)  # noqa: PTH208
    except OSError:
        return False
    recorded = {found[1] for found in map(_MATCH_FILE.fullmatch, names) if found}
    return bool(recorded) and match_id not in recorded
