"""Links scores to their bags, and keeps the folder of recordings from growing for ever."""

import re
from collections.abc import Callable, Collection
from pathlib import Path

from duocade_engine import topics
from duocade_engine.bags.cdr import deserialize
from duocade_engine.bags.reader import BagReader
from duocade_engine.bags.writer import remove_bag
from duocade_engine.journal.rules import find_rules
from duocade_engine.messages.journal import Opening
from duocade_engine.recorder.paths import bag_file, recordings_folder
from duocade_engine.scores.store import ScoreStore
from duocade_kit import BadInput, StudyLabel

KEPT = 200
_MATCH_ID = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_\w+_[0-9a-f]{6}")


class Retention:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._spared: set[str] = set()  # so that each is opened only once

    def add(self, match_id: str, bag: Path) -> None:
        try:
            store = ScoreStore()
            store.link_bag(match_id, bag)
            if bag.parent == recordings_folder():
                self.prune({match_id, *store.best_match_ids()})
        except (BadInput, OSError) as error:
            self._warn(f"old recordings are kept, and scores may not link to new ones: {error}")

    def prune(self, keep: Collection[str]) -> None:
        """Delete all but the latest bags, those to `keep`, and studies. A renamed bag stays."""
        names = [each.name for each in recordings_folder().iterdir()]
        files = {name: bag_file(name, None) for name in names if _MATCH_ID.fullmatch(name)}
        for name in sorted(name for name, file in files.items() if file.exists())[:-KEPT]:
            if name in keep or name in self._spared:
                continue
            if _may_be_a_study(files[name]):
                self._spared.add(name)
            else:
                remove_bag(files[name])


def _may_be_a_study(file: Path) -> bool:
    try:
        first = next(BagReader(file).messages(topics.JOURNAL.type), None)
        opening = first and deserialize(topics.JOURNAL, first.data).body
        if not isinstance(opening, Opening):
            return False
        game = find_rules(opening.game, opening.rules_version)
    except (BadInput, OSError, ValueError):
        return True  # a later release wrote it, or only its game's own file could tell
    labels = (option.name for option in game.options if isinstance(option, StudyLabel))
    return any(map(opening.start.options.get, labels))
