"""Serves the songs on disk to Pump It Up's rules."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

from duocade_kit import BadInput, ResourceSource
from game_nodes.games.pump_it_up.listing import Listing, slug
from game_nodes.games.pump_it_up.shipped import SHIPPED
from game_nodes.games.pump_it_up.songs.folder import find_file, song_files
from game_nodes.games.pump_it_up.songs.song import Part, Song, broken
from game_nodes.games.pump_it_up.songs.song_file import SongFile
from game_nodes.games.pump_it_up.sounds import CUES, PREFIX

# Songs on each side of the player's place are parsed ahead. Parsing a whole collection would
# take minutes, and slow the game meanwhile.
_AHEAD = 4
_KEPT = 64


class Library(ResourceSource):
    """Answers the resources that the game's `Catalogue` lists. It does nothing until asked."""

    def __init__(self, data_folder: str) -> None:
        super().__init__(data_folder)
        self.folder = Path(data_folder, "songs")
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="songs")
        self._song = lru_cache(_KEPT)(self._parse)
        self._scan: Future[list[SongFile]] | None = None
        self._counted: list[SongFile] = []  # what the current match's places refer to
        self._listed: dict[str, SongFile] = {}  # by the key of each chart
        self._recordings = {sound.name: "" for sound in (*(song.sound for song in SHIPPED), *CUES)}

    def prefetch(self) -> None:
        """Look through the folder afresh, on the worker thread."""
        self._scan = self._worker.submit(self._look)

    def read(self, name: str) -> Any:
        match name.split("/", 2):
            case ["songs", "count"]:
                # The next match looks again, and so finds songs that were added meanwhile.
                self._counted, self._scan = self._files(), None
                return len(self._counted)
            case ["songs", "entry", place] if place.isdecimal():
                return self._entry(int(place))
            case ["songs", "find", text]:
                return self._find(text).to_json()
            case ["songs", "chart", key]:
                part = self._serve(key, self._listed.get(key))
                return part and part.chart.to_json()
        return None

    def audio_file(self, sound_name: str) -> str:
        """Give the path of a track's audio file, or "" if it has none.

        In a replay nothing has been served, so the folder is searched for the very same chart.
        """
        if sound_name.startswith(PREFIX) and sound_name not in self._recordings:
            self._recordings[sound_name] = ""
            key = sound_name.removeprefix(PREFIX)
            for file in self._files():
                if slug(file.title()) == key.rpartition("_")[0] and self._serve(key, file):
                    break
        return self._recordings.get(sound_name, "")

    def _files(self) -> list[SongFile]:
        self._scan = self._scan or self._worker.submit(self._look)
        return self._scan.result()

    def _look(self) -> list[SongFile]:
        files = song_files(self.folder)
        self._parse_around(0, files)
        return files

    def _parse(self, file: SongFile) -> Future[Song]:
        return self._worker.submit(file.read)

    def _parse_around(self, place: int, files: list[SongFile]) -> None:
        for distance in sorted(range(-_AHEAD, _AHEAD + 1), key=abs) if files else ():
            self._song(files[(place + distance) % len(files)])

    def _entry(self, place: int) -> Any:
        files = self._counted or self._files()
        if place >= len(files):
            return None
        self._parse_around(place, files)
        file = files[place]
        try:
            return self._list(file).to_json()
        except BadInput as error:
            # The LCD has no room for the folders.
            return broken(
                file.path.stem, str(error).replace(str(file.path), file.path.name)
            ).to_json()

    def _find(self, text: str) -> Listing:
        try:
            return self._list(find_file(text, self.folder))
        except BadInput as error:
            return broken(text, str(error))

    def _list(self, file: SongFile) -> Listing:
        listing = self._song(file).result().listing()
        self._listed |= {edition.key: file for edition in listing.editions}
        return listing

    def _serve(self, key: str, file: SongFile | None) -> Part | None:
        try:
            part = self._song(file).result().part(key) if file else None
        except BadInput:
            return None
        if part:
            self._recordings[PREFIX + key] = str(part.audio or "")
        return part
