"""Finding a song's recording."""

from pathlib import Path

AUDIO_SUFFIXES = (".ogg", ".oga", ".opus", ".mp3", ".wav", ".flac")


def find_audio(chart_file: Path, music: str) -> Path | None:
    """Look for the file that `#MUSIC` names, then for one named like the chart.

    Packs are mostly made on Windows, so letter case counts for nothing. Nor does the suffix,
    as audio is often converted.
    """
    named = chart_file.parent / music.replace("\\", "/")
    for wanted in (named, chart_file) if music else (chart_file,):
        try:
            found = [
                path
                for path in sorted(wanted.parent.iterdir())
                if path.stem.casefold() == wanted.stem.casefold()
                and path.suffix.lower() in AUDIO_SUFFIXES
                and path.is_file()
            ]
        except OSError:
            continue
        if found:
            return min(found, key=lambda path: path.name.lower() != wanted.name.lower()).absolute()
    return None
