"""A song's file, of whichever format."""

import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from duocade_engine.files.text import read_text
from duocade_kit import BadInput
from game_nodes.games.pump_it_up.songs.row_table import read_row_table
from game_nodes.games.pump_it_up.songs.song import Song, one_line

SUFFIXES = (".csv", ".sm", ".ssc")
STEPMANIA_LIMIT_MIB = 8


@dataclass(frozen=True)
class SongFile:
    """Two are equal only while the file is unchanged, so one can be a cache's key."""

    path: Path
    version: tuple[int, int]

    @classmethod
    def at(cls, path: Path) -> "SongFile":
        try:
            status = path.stat()
        except OSError:
            return cls(path, (0, 0))  # `read` will say why
        return cls(path, (status.st_mtime_ns, status.st_size))

    def read(self) -> Song:
        """Read all of it, or raise `BadInput`."""
        self._check()
        if self.path.suffix.lower() == ".csv":
            return read_row_table(self.path)
        text = read_text(self.path, limit_mib=STEPMANIA_LIMIT_MIB)
        try:
            from game_nodes.games.pump_it_up.songs.stepmania.read import read_stepmania
        except ImportError as error:
            raise BadInput(
                f"{self.path}: StepMania files need simfile 2.1.1 and setuptools<81 ({error})"
            ) from None
        return read_stepmania(self.path, text)

    def title(self) -> str:
        """Peek at the title, which is far quicker than reading the steps."""
        text = ""
        if self.path.suffix.lower() != ".csv":
            with suppress(BadInput):
                self._check()
                text = read_text(self.path, limit_mib=STEPMANIA_LIMIT_MIB)
        found = re.search(r"(?i)#TITLE:((?:\\.|[^:;\n])*)", text)
        return one_line(re.sub(r"\\(.)", r"\1", found[1]) if found else "") or one_line(
            self.path.stem
        )

    def _check(self) -> None:
        """Refuse pipes and devices, on which a read could wait for ever."""
        try:
            regular = stat.S_ISREG(self.path.stat().st_mode)
        except OSError as error:
            raise BadInput(f"{self.path}: {error.strerror}") from None
        if not regular or self.path.suffix.lower() not in SUFFIXES:
            raise BadInput(f"{self.path}: a song must be an ordinary .csv, .sm or .ssc file")
