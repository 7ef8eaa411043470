"""Writing a file so that a failure or an interruption leaves the old one as it was."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TextIO

from duocade_kit import BadInput


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """The slow work goes to a file with no name, which no signal can leave behind."""
    try:
        target = path.resolve()
        part = target.with_name(f".{target.name}.part")
        with TemporaryFile(dir=target.parent) as draft:
            yield draft
            draft.seek(0)
            try:
                with part.open("wb") as file:
                    shutil.copyfileobj(draft, file)
                part.replace(target)
            finally:
                part.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


@contextmanager
def writing_text(path: Path) -> Iterator[TextIO]:
    with writing(path) as file:
        text = TextIOWrapper(file, encoding="utf-8", newline="")
        yield text
        text.detach()
