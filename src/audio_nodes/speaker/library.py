"""Chooses what to play for a sound, makes it ready, and keeps what was used last."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from audio_nodes.replacements import replacement
from audio_nodes.speaker.clips import Clip, recorded, rendered, streamed
from duocade_engine.files.game_sounds import recording_of
from duocade_kit import BadInput, Sound

MAX_BYTES = 96 * 2**20
MAX_CLIPS = 256
# What takes only a few milliseconds to render.
QUICK_NOTES, QUICK_SECONDS = 64, 3.0

Warn = Callable[[str], None]


class Library:
    """Call it from one thread at a time. It does what is slow on another, then calls `ready`."""

    def __init__(self, warn: Warn, ready: Callable[[], None]) -> None:
        self._warn, self._ready = warn, ready
        self._worker = ThreadPoolExecutor(1, "speaker library")
        self._loading: Future[Clip] | None = None  # the worker's last job
        self._latest: dict[Sound, Future[Clip]] = {}  # what `clip` last gave for each
        self._kept: dict[Hashable, Future[Clip]] = {}  # the one used last comes last

    def clip(self, sound: Sound, file: str = "") -> Future[Clip]:
        """Give the first that can be read of `file`, the user's file, the game's, and the notes."""
        wanted = (Path(file) if file else None, replacement(sound.name), recording_of(sound))
        paths = [path for path in wanted if path]
        key = (sound, *((path, _version(path)) for path in paths))
        clip = self._kept.pop(key, None)
        if clip is None:
            self._make_room()
            clip = self._begin(sound, paths, file)
        self._kept[key] = self._latest[sound] = clip
        return clip

    def at_hand(self, sound: Sound) -> Future[Clip] | None:
        """Give a clip with no look at the disk, unless SDL may be busy decoding another."""
        idle = self._loading is None or self._loading.done()
        return self._latest.get(sound) if idle else None

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _begin(self, sound: Sound, paths: list[Path], song: str) -> Future[Clip]:
        clip: Future[Clip]
        if paths or not _quick(sound):
            clip = self._loading = self._worker.submit(self._load, sound, paths, song)
            clip.add_done_callback(lambda _: self._ready())
        else:
            clip = Future()
            clip.set_result(rendered(sound))
        return clip

    def _load(self, sound: Sound, paths: list[Path], song: str) -> Clip:
        for path in paths:
            try:
                return recorded(path, is_song=path == Path(song))
            except BadInput as error:
                self._warn(f"{error}; playing the built-in sound")
        return rendered(sound) if sound.seconds <= QUICK_SECONDS else streamed(sound)

    def _make_room(self) -> None:
        while len(self._kept) >= MAX_CLIPS or sum(map(_size, self._kept.values())) > MAX_BYTES:
            self._kept.pop(next(iter(self._kept))).cancel()
            self._latest.clear()


def _quick(sound: Sound) -> bool:
    return (
        len(sound.notes) <= QUICK_NOTES
        and max(sound.seconds, sum(note.length for note in sound.notes)) <= QUICK_SECONDS
    )


def _size(clip: Future[Clip]) -> int:
    return clip.result().size if clip.done() and not clip.cancelled() else 0


def _version(path: Path) -> tuple[int, int] | None:
    """Tell a file from what it was before it was saved again."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
