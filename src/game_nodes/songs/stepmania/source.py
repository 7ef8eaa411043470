"""Finding the lines of a file's tags, which `simfile` does not keep."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from duocade_bus.files import at_line


class Source:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = re.sub("//.*", "", text)
        self.is_ssc = bool(self._starts("NOTEDATA"))
        self.chart_starts = self._starts("NOTEDATA" if self.is_ssc else "NOTES")

    def at(self, chart: int | None, *landmarks: str) -> AbstractContextManager[None]:
        """Blame the line reached by finding each landmark in turn, from a chart or from the top."""
        known = chart is not None and chart < len(self.chart_starts)
        position = self.chart_starts[chart or 0] if known else 0
        for landmark in landmarks:
            if found := re.compile(landmark, re.IGNORECASE).search(self.text, position):
                position = found.start()
        return at_line(self.path, self.text.count("\n", 0, position) + 1)

    def _starts(self, tag: str) -> list[int]:
        return [found.start() for found in re.finditer(rf"(?i)#{tag}[:;]", self.text)]
