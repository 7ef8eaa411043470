"""From a chart's beats to seconds."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from decimal import Decimal
from itertools import accumulate

from simfile.ssc import SSCSimfile
from simfile.timing import Beat, TimingData
from simfile.timing.engine import TimingEngine

from duocade_kit.errors import BadInput, quoted
from duocade_kit.options import parse_decimal
from game_nodes.games.pump_it_up.songs.stepmania.source import Source

MAX_CHANGES = 10_000  # in each tag

Tags = Mapping[str, str | None]


class Timing:
    """A chart with its own BPMS has all of its own timing. Any other shares the song's."""

    def __init__(self, source: Source, song: Tags, chart: Tags, number: int) -> None:
        tidy = SSCSimfile(string="#VERSION:0.83;")
        changes = {}
        for tag in ("OFFSET", "BPMS", "STOPS", "DELAYS", "WARPS", "FAKES"):
            own = bool(_value(chart, tag) or (_value(chart, "BPMS") and tag != "OFFSET"))
            text = _value(chart if own else song, tag)
            with source.at(number if own else None, f"#{tag}:"):
                if tag == "OFFSET":
                    tidy[tag] = str(parse_decimal("#OFFSET", text or "0"))
                else:
                    changes[tag] = _changes(tag, text)
                    tidy[tag] = ",".join(f"{beat:f}={value:f}" for beat, value in changes[tag])
        self._engine = TimingEngine(TimingData(tidy))
        fakes = changes["FAKES"]
        self._fake_from = [Beat(beat) for beat, _ in fakes]
        self._fake_until = list(accumulate((Beat(beat + length) for beat, length in fakes), max))

    def seconds(self, beat: Beat) -> float | None:
        """Time a step, unless a warp skips it or it lies in a stretch of fakes."""
        fakes = bisect_right(self._fake_from, beat)
        if (fakes and beat < self._fake_until[fakes - 1]) or not self._engine.hittable(beat):
            return None
        return float(self._engine.time_at(beat))


def _value(tags: Tags, tag: str) -> str:
    text = tags.get(tag)
    return (text or "").strip() or (_value(tags, "FREEZES") if tag == "STOPS" else "")


def _changes(tag: str, text: str) -> list[tuple[Decimal, Decimal]]:
    """Read a list of `beat=value`, which `simfile` needs in order and with no stray comma."""
    items = [item for item in map(str.strip, text.split(",")) if item]
    if len(items) > MAX_CHANGES:
        raise BadInput(f"#{tag} is over the limit of {MAX_CHANGES:,} changes")
    changes = sorted((_change(tag, item) for item in items), key=lambda change: change[0])
    if tag == "BPMS":
        if not changes:
            raise BadInput("there is no tempo; add one such as #BPMS:0=120;")
        # StepMania applies the first tempo from the beginning, whatever beat it names.
        changes[0] = (Decimal(0), changes[0][1])
    return changes


def _change(tag: str, item: str) -> tuple[Decimal, Decimal]:
    if not re.fullmatch("[^=]+=[^=]+", item):
        raise BadInput(f"#{tag} must list BEAT=VALUE with decimal points, not {quoted(item)}")
    beat, value = (parse_decimal(f"each part of #{tag}", part.strip()) for part in item.split("="))
    if beat < 0 or value < 0:
        raise BadInput(
            f"#{tag} has the negative {quoted(item)}; save the song as .ssc, which uses warps"
        )
    if tag == "BPMS" and not value:
        raise BadInput(f"#BPMS has a tempo of 0 in {quoted(item)}")
    return beat, value
