"""Loads a game's file again whenever it is saved, on a thread of its own."""

import threading
from collections import deque
from collections.abc import Iterator
from typing import Any

from duocade_engine import registry
from duocade_engine.plugins.game_file import path_of, read_source
from duocade_kit import BadInput, Game

POLL_SECONDS = 0.15


class FileWatch:
    def __init__(self, file: str) -> None:
        self.file = file
        self._saves: deque[Game[Any] | BadInput] = deque()
        self._closing = threading.Event()
        self._loaded = self._look()
        # A daemon, and never joined: the file may have an endless loop at its top level.
        threading.Thread(target=self._run, name="game file", daemon=True).start()

    def saves(self) -> Iterator[Game[Any] | BadInput]:
        """Give each save since the last call, as its game or as what is wrong with it."""
        while self._saves:
            yield self._saves.popleft()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        seen = self._loaded
        while not self._closing.wait(POLL_SECONDS):
            before, seen = seen, self._look()
            # An editor saves in several steps, so the file must first stand still.
            if seen == before != self._loaded:
                self._loaded = seen
                try:
                    self._saves.append(registry.load(self.file))
                except BadInput as error:
                    self._saves.append(error)

    def _look(self) -> tuple[int, str]:
        """The text counts too, as some file systems keep the time only to a second or two."""
        try:
            path = path_of(self.file)
            return path.stat().st_mtime_ns, read_source(path)
        except (OSError, BadInput) as error:
            return 0, str(error)
