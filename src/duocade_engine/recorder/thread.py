"""The recorder's own thread, so that the disk never holds up a callback."""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from duocade_engine import topics
from duocade_engine.bags.message import Channel, Message
from duocade_engine.clocks import wall_us
from duocade_engine.topics import Topic

SYNC_SECONDS = 0.4  # with a chunk's 0.1 s, it leaves a slow card half a second
HURRIED_SECONDS = 0.01
MAX_WAITING = 10_000  # past this the disk has stalled, and only the journal is worth its memory


class RecorderThread:
    def __init__(
        self, recorded: Mapping[str, Topic[Any]], folder: Path | None, warn: Callable[[str], None]
    ) -> None:
        self._waiting: deque[Message] = deque()
        self._hurried = threading.Event()
        self._closing = False
        self._mid_match = False
        self._thread = threading.Thread(target=self._run, args=(recorded, folder, warn))
        self._thread.daemon = True
        self._thread.start()

    @property
    def busy(self) -> bool:
        """Tell whether a bag may still lack its match's end."""
        return self._mid_match or bool(self._waiting)

    def put(self, channel: Channel, data: bytes) -> None:
        # Whole microseconds pack better, and are all that any stamp has.
        message = Message(channel, wall_us() * 1000, data)
        if len(self._waiting) < MAX_WAITING or message.channel.type == topics.JOURNAL.type:
            self._waiting.append(message)

    def hurry(self) -> None:
        """From now on, write each message as it comes."""
        self._hurried.set()

    def close(self) -> None:
        self._closing = True
        self.hurry()
        self._thread.join()

    def _run(
        self, recorded: Mapping[str, Topic[Any]], folder: Path | None, warn: Callable[[str], None]
    ) -> None:
        # The bag libraries take a while to load, and the graph need not wait for them.
        from duocade_engine.recorder.recorder import Recorder
        from duocade_engine.recorder.retention import Retention

        recorder = Recorder(recorded, folder, warn=warn, finished=Retention(warn).add)
        while True:
            last_round = self._closing
            for _ in range(len(self._waiting)):
                recorder.accept(self._waiting[0])
                self._mid_match = recorder.recording
                self._waiting.popleft()
            if last_round:
                break
            recorder.sync()
            if self._hurried.wait(SYNC_SECONDS):
                time.sleep(HURRIED_SECONDS)
        recorder.close()
