"""Finding the lines of a file's tags, which `simfile` does not keep."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from duocade_engine.files.text import at_line
from duocade_kit import BadInput


class Source:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = re.sub("//.*", "", text)
        self.is_ssc = bool(self._starts("NOTEDATA"))
        self.chart_starts = self._starts("NOTEDATA" if self.is_ssc else "NOTES")

    @contextmanager
    def at(self, chart: int | None, *landmarks: str) -> Iterator[None]:
        """Blame the line reached by finding each landmark in turn, from a chart or from the top."""
        try:
            yield
        except BadInput:
            with at_line(self.path, self._line(chart, landmarks)):
                raise

    def _line(self, chart: int | None, landmarks: Iterable[str]) -> int:
        position = 0
        if chart is not None and chart < len(self.chart_starts):
            position = self.chart_starts[chart]
        for landmark in landmarks:
            if found := re.compile(landmark, re.IGNORECASE).search(self.text, position):
                position = found.start()
        return self.text.count("\n", 0, position) + 1

    def _starts(self, tag: str) -> list[int]:
        return [found.start() for found in re.finditer(rf"(?i)#{tag}[:;]", self.text)]
